import pytest

from ojlib.numbers.sieve import prime_flags, primes_below, smallest_factors

FACTORS = [next((d for d in range(2, n) if n % d == 0), n) for n in range(400)]


@pytest.fixture(autouse=True, params=[False, True], ids=["cpython", "pypy"])
def each_method(request, monkeypatch):
    monkeypatch.setattr("ojlib.numbers.sieve.IS_PYPY", request.param)


def test_every_small_limit_against_trial_division():
    for limit in range(len(FACTORS)):
        primes = [n for n in range(2, limit) if FACTORS[n] == n]
        assert primes_below(limit) == primes
        assert list(prime_flags(limit)) == [n in primes for n in range(limit)]
        assert smallest_factors(limit) == FACTORS[:limit]


def test_a_million():
    assert len(primes_below(10**6)) == sum(prime_flags(10**6)) == 78_498
    assert smallest_factors(997**2 + 1)[-1] == 997
