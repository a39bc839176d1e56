from tests.ojlib.random_inputs import cases, integers

from ojlib.numbers.divisor_sums import (
    divisor_sums,
    inverse_divisor_sums,
    inverse_multiple_sums,
    multiple_sums,
)


def test_against_plain_loops():
    for rng, n in cases(40, 1):
        values = integers(rng, n)
        numbers = range(1, n)
        below = [sum(values[d] for d in numbers if k % d == 0) for k in numbers]
        above = [sum(values[k::k]) for k in numbers]
        for forward, back, sums in (
            (divisor_sums, inverse_divisor_sums, values[:1] + below),
            (multiple_sums, inverse_multiple_sums, values[:1] + above),
        ):
            assert forward(values) == sums and back(sums) == values
            assert forward(values, 7) == [x % 7 for x in sums]
            assert back(sums, 7) == [x % 7 for x in values]
