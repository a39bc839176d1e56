from tests.ojlib.random_inputs import cases, integers

from ojlib.sequences.compression import compress


def test_against_a_sorted_set():
    for rng, size in cases(20):
        for values in (integers(rng, size), "".join(rng.choices("abc", k=size))):
            distinct = sorted(set(values))
            assert compress(values) == ([distinct.index(v) for v in values], distinct)
