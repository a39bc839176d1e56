from itertools import zip_longest

from tests.ojlib.polynomials.plain import PRIMES, times
from tests.ojlib.random_inputs import cases, integers, raises

from ojlib.polynomials.division import polynomial_divmod


def test_a_known_quotient_and_remainder_come_back():
    for rng, n in cases(24, 3):
        mod = rng.choice(PRIMES)
        quotient = integers(rng, n, 1, mod - 1)
        divisor = integers(rng, rng.randint(1, 24), 1, mod - 1)
        remainder = integers(rng, rng.randrange(len(divisor)), 1, mod - 1)
        pairs = zip_longest(times(quotient, divisor, mod), remainder, fillvalue=0)
        dividend = [x + y for x, y in pairs] + [0]
        found = polynomial_divmod(dividend, divisor + [mod], mod)
        assert found == (quotient, remainder)
    raises(ZeroDivisionError, polynomial_divmod, [1], [0, 7], 7)
