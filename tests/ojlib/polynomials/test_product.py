from tests.ojlib.polynomials.plain import PRIMES, times
from tests.ojlib.random_inputs import cases, integers

from ojlib.polynomials.product import polynomial_product


def test_against_one_factor_at_a_time():
    for rng, n in cases(14, 3):
        factors = [integers(rng, rng.choice([1, 2, 2, 9])) for _ in range(n)]
        for mod in [*PRIMES, 1]:
            expected = [1 % mod]
            for factor in factors:
                expected = times(expected, factor, mod)
            assert polynomial_product(iter(factors), mod) == expected
            assert [x % mod for x in polynomial_product(factors)] == expected
    assert polynomial_product([[1, 2], [], [3]]) == []
