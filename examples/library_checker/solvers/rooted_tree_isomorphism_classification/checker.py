from checking import checker, require


@checker
def check(given, output, best):
    n, *parents = given
    require(output.take() == best, f"there are {best} shapes")
    labels = output.take_many(n, range(best))
    below = [[] for _ in range(n)]
    for child, parent in enumerate(parents, 1):
        below[parent].append(labels[child])
    # From the leaves up: labels are right if they pair off with the children's labels.
    shapes = [tuple(sorted(children)) for children in below]
    counts = {len(set(items)) for items in (labels, shapes, zip(labels, shapes))}
    require(counts == {best}, "the labels don't match the shapes")
