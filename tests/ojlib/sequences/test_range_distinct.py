from tests.ojlib.random_inputs import bad_ranges, cases, integers, raises, ranges

from ojlib import count_distinct_in_ranges


def test_against_sets():
    for rng, n in cases(18, 4):
        values = integers(rng, n, 0, 7)
        asked = rng.choices(ranges(n), k=rng.choice([0, 1, 5, 40]))
        assert count_distinct_in_ranges(values, asked) == [
            len(set(values[start:stop])) for start, stop in asked
        ]


def test_bad_ranges():
    for bad in bad_ranges(2):
        raises(IndexError, count_distinct_in_ranges, [1, 2], [bad])
