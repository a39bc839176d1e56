from tests.ojlib.polynomials.plain import cyclic_product
from tests.ojlib.random_inputs import cases, integers

from ojlib.numbers.packed_transform import PackedTransform
from ojlib.numbers.transform import TRANSFORM_PRIMES


def test_against_loops_at_every_width():
    for rng, size in cases(110, 1):
        prime = rng.choice(TRANSFORM_PRIMES)
        packed = PackedTransform(size + 1, prime)
        a = integers(rng, packed.size, -prime, prime)
        b = integers(rng, rng.randint(0, packed.size), 0, prime)
        expected = cyclic_product(a, b, packed.size, prime)
        assert packed.multiply(packed.forward(a), packed.forward(b)) == expected


def test_a_power_of_two_keeps_its_size():
    for length in (1 << k for k in range(14)):
        assert PackedTransform(length, TRANSFORM_PRIMES[0]).size == length


def test_no_lane_overflows_in_the_widest_blocks_after_many_levels():
    for prime in (max(TRANSFORM_PRIMES), min(TRANSFORM_PRIMES)):
        size = 24 << 10
        packed = PackedTransform(size, prime)
        top, zero = packed.forward([-1] * size), packed.forward([])
        assert packed.multiply(top, top) == [size] * size
        assert (
            packed.subtract_products(zero, zero, top, top, 1) == [prime - size] * size
        )
