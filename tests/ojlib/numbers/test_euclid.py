import random
from itertools import product
from math import gcd

from tests.ojlib.random_inputs import integers

from ojlib.numbers.euclid import extended_gcd


def test_all_signs_and_zeros():
    large = integers(random.Random(1), 10, -(10**30), 10**30)
    for a, b in product([*range(-15, 16), *large], repeat=2):
        g, x, y = extended_gcd(a, b)
        assert a * x + b * y == g == gcd(a, b)
        assert b == 0 or 0 <= x < abs(b) // g
