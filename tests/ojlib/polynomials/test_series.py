from tests.ojlib.polynomials.plain import PRIMES, times
from tests.ojlib.random_inputs import cases, integers, raises

from ojlib.polynomials.series import (
    series_exp,
    series_inverse,
    series_log,
    series_power,
)


def padded(series, length, mod):
    return times(series, [1], mod, length)


def test_a_series_times_its_inverse_is_one():
    for rng, length in cases(35, 1):
        series = [7, *integers(rng, rng.randint(0, 40), -(10**9), 10**9)]
        for mod in [*PRIMES, 1, 12]:
            inverse = series_inverse(series, length, mod)
            assert len(inverse) == length
            assert times(series, inverse, mod, length) == padded([1], length, mod)


def test_exp_against_its_recurrence_and_log_as_its_inverse():
    for rng, length in cases(35, 1):
        series = [0, *integers(rng, rng.randint(0, 40), -(10**9), 10**9)]
        for mod in [*PRIMES, 37]:
            f, power = padded(series, length, mod), [1]
            for n in range(1, length):
                total = sum(k * f[k] * power[n - k] for k in range(1, n + 1))
                power.append(total * pow(n, -1, mod) % mod)
            assert series_exp(series, length, mod) == power[:length]
            assert series_log(power, length, mod) == f


def test_powers_against_repeated_products():
    for rng, length in cases(18, 2):
        series = [0] * rng.randint(0, 2) + integers(rng, rng.randint(0, 9))
        mod = rng.choice(PRIMES)
        power = padded([1], length, mod)
        for exponent in range(5):
            assert series_power(series, exponent, length, mod) == power
            power = times(power, series, mod, length)


def test_huge_and_negative_exponents():
    assert series_power([0, 1], 10**18, 3, 101) == [0, 0, 0]
    assert series_power([2, 1], 101, 3, 101) == [2, 0, 0]
    assert series_power([1, -1], -2, 4, 101) == [1, 2, 3, 4]


def test_refusals():
    raises(ValueError, series_inverse, [], 3, 7)
    raises(ValueError, series_inverse, [7, 1], 3, 7)
    raises(ValueError, series_log, [2], 3, 7)
    raises(ValueError, series_exp, [1], 3, 7)
    raises(ValueError, series_exp, [0, 1], 8, 7)
    raises(ValueError, series_power, [0, 1], -1, 3, 7)
