from operator import ge, gt, le, lt

from tests.ojlib.random_inputs import cases, integers

from ojlib import next_greater, next_smaller, previous_greater, previous_smaller


def test_against_a_loop():
    for rng, n in cases(12):
        values = integers(rng, n, 0, 4)
        for before, after, strict, beats in [
            (previous_smaller, next_smaller, True, lt),
            (previous_smaller, next_smaller, False, le),
            (previous_greater, next_greater, True, gt),
            (previous_greater, next_greater, False, ge),
        ]:
            winners = [[j for j in range(n) if beats(values[j], v)] for v in values]
            assert before(values, strict=strict) == [
                max([j for j in winners[i] if j < i], default=-1) for i in range(n)
            ]
            assert after(values, strict=strict) == [
                min([j for j in winners[i] if j > i], default=n) for i in range(n)
            ]
