from tests.ojlib.random_inputs import cases, integers

from ojlib.sequences.compression import compress


def test_against_a_sorted_set():
    for rng, size in cases(20):
        narrow = integers(rng, size)
        for values in (
            narrow,
            [10**30 + value for value in narrow],
            [1000 * value for value in narrow],
            [0, *(value / 2 for value in narrow)],
            "".join(rng.choices("abc", k=size)),
        ):
            distinct = sorted(set(values))
            assert compress(values) == ([distinct.index(v) for v in values], distinct)
