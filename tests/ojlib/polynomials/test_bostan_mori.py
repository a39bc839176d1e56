import random

from tests.ojlib.polynomials.plain import PRIMES, extend
from tests.ojlib.random_inputs import cases, integers, raises

from ojlib.polynomials.bostan_mori import recurrence_term


def test_against_one_term_at_a_time():
    for rng, order in cases(18, 1):
        rule, first = integers(rng, order), integers(rng, order + rng.randint(0, 3))
        for mod in [*PRIMES, 1, 12]:
            terms = extend(first, rule, 150, mod)
            for index in (0, order, len(first), len(first) + 1, rng.randrange(150)):
                assert recurrence_term(first, rule, index, mod) == terms[index]


def test_an_order_that_is_long_enough_for_a_transform():
    rng, mod = random.Random(1), PRIMES[0]
    rule, first = integers(rng, 270, 0, mod), integers(rng, 270, 0, mod)
    terms = extend(first, rule, 1300, mod)
    for index in (1024, 1110, 1299):
        assert recurrence_term(first, rule, index, mod) == terms[index]


def test_refusals():
    raises(ValueError, recurrence_term, [1], [1, 1], 5, 7)
    raises(ValueError, recurrence_term, [1], [1], -1, 7)
