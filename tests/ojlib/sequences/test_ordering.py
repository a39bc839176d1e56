import random

from tests.ojlib.random_inputs import integers

from ojlib.sequences.ordering import sorted_indices


def test_against_sorting_pairs():
    rng = random.Random(1)
    for size in (0, 1, 2, 50, 3000):
        for top in (0, 3, 1024, 10**9, 2**62 - 1, 2**62, 10**30):
            keys = integers(rng, size, -top, top)
            for given in (keys, [*keys, 0.5], [str(key) for key in keys]):
                pairs = sorted((key, i) for i, key in enumerate(given))
                assert sorted_indices(given) == [i for _, i in pairs]
