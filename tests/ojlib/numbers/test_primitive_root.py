from tests.ojlib.random_inputs import raises

from ojlib.numbers.primitive_root import primitive_root
from ojlib.numbers.sieve import primes_below


def test_against_listing_the_powers():
    for mod in primes_below(200):
        orders = [len({pow(g, k, mod) for k in range(1, mod)}) for g in range(1, 22)]
        assert primitive_root(mod) == orders.index(mod - 1) + 1
    assert primitive_root(2**61 - 1) == 37
    raises(ValueError, primitive_root, 8)
