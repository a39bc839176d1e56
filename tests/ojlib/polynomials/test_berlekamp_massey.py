import random
from itertools import product

from tests.ojlib.polynomials.plain import extend
from tests.ojlib.random_inputs import cases, integers

from ojlib.polynomials.berlekamp_massey import find_recurrence


def test_no_shorter_recurrence_fits():
    for rng, n in cases(7):
        mod = rng.choice([2, 3])
        terms = integers(rng, n, 0, mod - 1)
        found = find_recurrence(terms, mod)
        assert extend(terms[: len(found)], found, n, mod) == terms
        for order in range(len(found)):
            for rule in product(range(mod), repeat=order):
                assert extend(terms[:order], rule, n, mod) != terms


def test_twice_the_order_in_terms_is_enough():
    mod = 998244353
    for rng, order in [*cases(40, 1), (random.Random(1), 330)]:
        rule = integers(rng, order, 1, mod - 1)
        terms = extend(integers(rng, order, 1, mod), rule, 2 * order, mod)
        assert find_recurrence(terms, mod) == rule


def test_long_sequences_with_runs_of_zeros():
    for rng, n in cases(40, 1):
        mod = rng.choice([2, 998244353])
        terms = [rng.choice([0] * n + [1, mod - 1]) for _ in range(4 * n)]
        found = find_recurrence(terms, mod)
        assert extend(terms[: len(found)], found, len(terms), mod) == terms
        assert len(find_recurrence([0] * 3 * n + [1] + [0] * n, mod)) == 3 * n + 1
