from checking import checker, require, rows


def half(x, y):
    return -1 if y < 0 else int(y > 0 or x < 0)


@checker
def check(given, output, _):
    points = rows(output.take_many(2 * given[0]), 2)
    require(sorted(points) == sorted(rows(given[1:], 2)), "these are other points")
    for a, b in zip(points, points[1:]):
        in_order = (half(*a), a[1] * b[0]) <= (half(*b), a[0] * b[1])
        require(in_order, f"{a} can't come before {b}")
