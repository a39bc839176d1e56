from math import gcd

from tests.ojlib.random_inputs import cases, integers, raises

from ojlib.numbers.inverses import modular_inverses


def test_against_one_inverse_at_a_time():
    for rng, n in cases(12, 2):
        for mod in (1, 2, 15, 998244353, 10**30):
            values = [x for x in integers(rng, n, -99, 99) if gcd(x, mod) == 1]
            expected = [pow(x, -1, mod) for x in values]
            assert modular_inverses(iter(values), mod) == expected
    raises(ValueError, modular_inverses, [2, 3], 15)
