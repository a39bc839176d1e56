from itertools import combinations

from tests.ojlib.random_inputs import cases, integers

from ojlib import count_inversions


def test_against_every_pair():
    for rng, n in cases(20):
        values = integers(rng, n)
        assert count_inversions(values) == sum(
            a > b for a, b in combinations(values, 2)
        )
