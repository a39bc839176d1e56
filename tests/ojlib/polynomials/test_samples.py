from tests.ojlib.polynomials.plain import PRIMES, value_at
from tests.ojlib.random_inputs import cases, integers, raises

from ojlib.polynomials.samples import extrapolate, shift_samples


def test_against_horners_rule_also_across_the_samples_and_the_modulus():
    for rng, n in cases(19, 3):
        polynomial = integers(rng, n)
        for mod in [*PRIMES, 19]:
            samples = [value_at(polynomial, x, mod) for x in range(n)]
            start = rng.choice([0, mod, 10**18]) + rng.randint(-20, 20)
            stop = start + rng.randint(0, 45)
            expected = [value_at(polynomial, x, mod) for x in range(start, stop)]
            assert shift_samples(samples, start, stop, mod) == expected
            assert extrapolate(samples, start, mod) == value_at(polynomial, start, mod)
    raises(ValueError, extrapolate, [1, 2, 3], 5, 2)
