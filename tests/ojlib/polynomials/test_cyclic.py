import random

from tests.ojlib.polynomials.plain import PRIMES, cyclic_product
from tests.ojlib.random_inputs import integers

from ojlib.polynomials.cyclic import CyclicRing


def test_products_and_their_differences_wrap_around():
    rng = random.Random(1)
    for length in (1, 2, 9, 16, 128, 129, 256):
        for mod in PRIMES:
            ring = CyclicRing(length, mod)
            a, b, c, d = factors = [integers(rng, length, -mod, mod) for _ in range(4)]
            prepared = [ring.prepare(factor) for factor in factors]
            product = ring.multiply(*prepared[:2])
            size = len(product)
            assert size >= length and product == cyclic_product(a, b, size, mod)
            for shift in (0, 1):
                minus = cyclic_product([0] * shift + c, d, size, mod)
                expected = [(x - y) % mod for x, y in zip(product, minus)]
                assert ring.subtract_products(*prepared, shift) == expected
