"""The checker for a pair of points in each case, as far apart as the jury's."""

from checking import Numbers, Wrong, require, rows


def squared_distance(points, numbers):
    i, j = numbers.take_many(2, range(len(points)))
    require(i != j, "a pair needs two points")
    (ax, ay), (bx, by) = points[i], points[j]
    return (ax - bx) ** 2 + (ay - by) ** 2


def check_pairs(given, output, answer):
    given, found, best = Numbers(given), Numbers(output), Numbers(answer or output)
    try:
        for case in range(1, given.take() + 1):
            points = rows(given.take_many(2 * given.take()), 2)
            same = squared_distance(points, found) == squared_distance(points, best)
            require(same, f"case {case} has a better pair")
        found.finish()
    except Wrong as wrong:
        return str(wrong)
    return None
