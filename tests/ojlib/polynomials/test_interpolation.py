from tests.ojlib.polynomials.plain import PRIMES, value_at
from tests.ojlib.random_inputs import cases, integers, raises

from ojlib.polynomials.interpolation import interpolate, polynomial_values


def test_values_against_horners_rule():
    for rng, n in cases(35, 1):
        xs, polynomial = integers(rng, n), integers(rng, rng.randint(0, 40))
        for mod in [*PRIMES, 1, 12]:
            expected = [value_at(polynomial, x, mod) for x in xs]
            assert polynomial_values(polynomial, xs, mod) == expected


def test_a_polynomial_comes_back_from_its_values():
    for rng, n in cases(35, 1):
        xs = rng.sample(range(-50, 50), n)
        for mod in PRIMES:
            polynomial = integers(rng, n, 0, mod - 1)
            ys = [value_at(polynomial, x, mod) for x in xs]
            assert interpolate(xs, ys, mod) == polynomial


def test_refusals():
    raises(ValueError, interpolate, [1, 8], [2, 3], 7)
    raises(ValueError, interpolate, [1, 2], [2], 7)
