import random

from tests.ojlib.random_inputs import integers, raises

from ojlib.numbers.modular_sqrt import modular_sqrt
from ojlib.numbers.sieve import primes_below


def test_against_listing_the_squares():
    for mod in primes_below(260):
        least = {x * x % mod: x for x in range(mod, -1, -1)}
        for value in range(-1, mod + 1):
            assert modular_sqrt(value, mod) == least.get(value % mod)


def test_primes_with_many_twos_below_them():
    for mod in (998244353, 2**64 - 2**32 + 1):
        for x in integers(random.Random(1), 20, 0, mod // 2):
            assert modular_sqrt(x * x, mod) == x


def test_a_composite_modulus_never_gives_a_false_root():
    raises(ValueError, modular_sqrt, 4, 65)
    for mod in range(1, 100):
        for value in range(mod):
            try:
                root = modular_sqrt(value, mod)
            except ValueError:
                continue
            assert root is None or root * root % mod == value
