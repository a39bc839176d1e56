from itertools import combinations

from tests.ojlib.random_inputs import bad_ranges, cases, integers, raises, ranges

from ojlib import count_inversions_in_ranges


def test_against_every_pair():
    for rng, n in cases(18, 4):
        values = integers(rng, n, 0, 7)
        asked = rng.choices(ranges(n), k=rng.choice([0, 1, 5, 40]))
        assert count_inversions_in_ranges(values, asked) == [
            sum(a > b for a, b in combinations(values[start:stop], 2))
            for start, stop in asked
        ]


def test_bad_ranges():
    for bad in bad_ranges(2):
        raises(IndexError, count_inversions_in_ranges, [1, 2], [bad])
