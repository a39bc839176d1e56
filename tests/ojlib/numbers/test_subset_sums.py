from tests.ojlib.random_inputs import cases, integers, raises

from ojlib.numbers.subset_sums import (
    inverse_subset_sums,
    inverse_superset_sums,
    subset_sums,
    superset_sums,
)


def test_against_a_loop_over_all_masks():
    for rng, bits in cases(7, 2):
        values = tuple(integers(rng, 1 << bits >> 1))
        masks = range(len(values))
        below = [[values[s] for s in masks if s & m == s] for m in masks]
        above = [[values[s] for s in masks if s & m == m] for m in masks]
        for forward, back, groups in (
            (subset_sums, inverse_subset_sums, below),
            (superset_sums, inverse_superset_sums, above),
        ):
            assert forward(values) == list(map(sum, groups))
            assert forward(values, 7) == [sum(group) % 7 for group in groups]
            assert forward(values, combine=max) == list(map(max, groups))
            assert back(forward(values)) == list(values)
            assert back(forward(values), 7) == [x % 7 for x in values]


def test_only_powers_of_two():
    raises(ValueError, subset_sums, [1, 2, 3])
