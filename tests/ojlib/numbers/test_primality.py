import random
from math import isqrt

from ojlib.numbers.primality import _passes_lucas, is_prime

# The least composites that pass the first 1, 2, 3, ... prime bases, and other traps.
STRONG_PSEUDOPRIMES = [
    23 * 89,
    829 * 1657,
    2251 * 11251,
    151 * 751 * 28351,
    48781 * 97561,
    6763 * 10627 * 29947,
    1303 * 16927 * 157543,
    10670053 * 32010157,
    149491 * 747451 * 34233211,
    399165290221 * 798330580441,
    1287836182261 * 2575672364521,
    1093**2,
    3511**2,
    211 * 421 * 631,
]


def by_trial(n):
    return n > 1 and all(n % d for d in range(2, isqrt(n) + 1))


def test_small_numbers_and_those_around_each_change_of_bases():
    around = [n + d for n in (1_373_653, 4_759_123_141) for d in range(-60, 60)]
    for n in [*range(-3, 20_000), *around]:
        assert is_prime(n) == by_trial(n), n


def test_composites_that_fool_short_lists_of_bases():
    assert not any(map(is_prime, STRONG_PSEUDOPRIMES))
    # p * (2p - 1) passes about a quarter of all bases.
    rng = random.Random(1)
    for bits in range(8, 40):
        for p in (rng.getrandbits(bits) | 3 for _ in range(300)):
            assert not is_prime(p * (2 * p - 1))


def test_the_lucas_test_is_fooled_by_just_the_published_pseudoprimes():
    fooled = [n for n in range(501, 30_000, 2) if _passes_lucas(n) != by_trial(n)]
    assert fooled == [989, 3239, 5777, 10877, 27971, 29681]


def test_large_primes_and_those_that_divide_a_base():
    primes = [73, 193, 407521, 299210837, 10**12 + 39, 10**18 + 3, 2**64 - 59]
    assert all(map(is_prime, [*primes, 2**64 + 13, 2**127 - 1]))
