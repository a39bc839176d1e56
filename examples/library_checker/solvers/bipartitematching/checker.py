from checking import checker, require, rows


@checker
def check(given, output, best):
    require(output.take() == best, f"the largest matching has {best} pairs")
    pairs = rows(output.take_many(2 * best), 2)
    require(set(pairs) <= set(rows(given[3:], 2)), "a pair is no edge")
    for side in zip(*pairs):
        require(len(set(side)) == best, "a vertex is matched twice")
