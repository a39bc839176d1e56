from itertools import product

from tests.ojlib.random_inputs import bad_ranges, cases, integers, raises, ranges

from ojlib import DifferenceArray2D, PrefixSums2D


def test_every_rectangle_against_a_loop():
    for rng, height in cases(4, 5):
        width = rng.randint(0, 4) if height else 0
        grid = [integers(rng, width) for _ in range(height)]
        sums, changed = PrefixSums2D(grid), DifferenceArray2D(height, width)
        plain = [[0] * width for _ in range(height)]
        for (top, bottom), (left, right) in product(ranges(height), ranges(width)):
            cells = list(product(range(top, bottom), range(left, right)))
            total = sum(grid[i][j] for i, j in cells)
            assert sums.query(top, left, bottom, right) == total
            changed.add(top, left, bottom, right, total)
            for i, j in cells:
                plain[i][j] += total
            assert changed.values() == plain


def test_bad_rectangles_and_ragged_grids():
    for method in (PrefixSums2D([[1, 2], [3, 4]]).query, DifferenceArray2D(2, 2).add):
        for start, stop in bad_ranges(2):
            raises(IndexError, method, start, 0, stop, 1)
            raises(IndexError, method, 0, start, 1, stop)
    raises(ValueError, PrefixSums2D, [[1, 2], [3]])
