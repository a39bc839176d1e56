from math import prod

from tests.ojlib.random_inputs import cases, raises

from ojlib.numbers.factoring import divisors, prime_factors

PRIMES = [2, 3, 197, 199, 211, 223, 227, 1009, 65537, 999983, 10**9 + 7]


def test_small_numbers():
    for n in range(1, 700):
        assert divisors(n) == [d for d in range(1, n + 1) if n % d == 0]
        factors = prime_factors(n)
        assert prod(factors) == n and all(len(divisors(p)) == 2 for p in factors)


def test_products_of_known_primes():
    for rng, size in cases(5, 30):
        factors = sorted(rng.choices(PRIMES, k=size))
        assert prime_factors(prod(factors)) == factors


def test_every_product_of_two_or_three_primes_just_past_trial_division():
    primes = [p for p in range(190, 500) if all(p % d for d in range(2, p))]
    for p in primes:
        assert prime_factors(p**3) == [p] * 3
        for q in primes:
            assert prime_factors(p * q) == sorted([p, q])


def test_large_numbers():
    assert prime_factors(998244353 * (10**9 + 7)) == [998244353, 10**9 + 7]
    assert prime_factors(2**64 + 1) == [274177, 67280421310721]
    assert prime_factors((2**61 - 1) ** 2) == [2**61 - 1] * 2
    assert len(divisors(963761198400)) == 6720


def test_zero_and_negatives_are_refused():
    raises(ValueError, prime_factors, 0)
    raises(ValueError, divisors, -6)
