import random
from unittest.mock import patch

from tests.ojlib.random_inputs import LONG, cases, integers

from ojlib.numbers.convolution import convolve
from ojlib.numbers.transform import TRANSFORM_PRIMES, convolve_by_transform

MODULI = [None, 1, 2, 998244353, 10**9 + 7, 2**64, 10**40]


def by_loops(a, b, mod):
    sums = [0] * (len(a) + len(b) - 1) if a and b else []
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            sums[i + j] += x * y
    return [x % mod for x in sums] if mod else sums


def test_short_lists_of_any_sign_and_size():
    for rng, size in cases(20):
        top = rng.choice([0, 1, 255, 10**9, 10**30])
        a = integers(rng, size, rng.choice([0, -top]), top)
        b = tuple(integers(rng, rng.randint(0, 20), 0, top))
        for mod in MODULI:
            assert convolve(a, b, mod) == by_loops(a, b, mod)


def test_long_lists_by_their_value_at_a_point():
    rng = random.Random(1)
    for mod in MODULI:
        a = [0, 0, *integers(rng, 1100, -(10**18), 10**18), 0]
        b = integers(rng, 1500, 0, 10**9)
        sums, check = convolve(a, b, mod), mod or 2**89 - 1
        values = [
            sum(x * pow(7, i, check) for i, x in enumerate(v)) for v in (a, b, sums)
        ]
        assert len(sums) == 2602 and (values[0] * values[1] - values[2]) % check == 0


def test_the_largest_possible_sums():
    n = 1024
    for top in (1, 998244352, 2**80 - 1, 10**400):
        expected = [top * top * min(k + 1, 2 * n - 1 - k) for k in range(2 * n - 1)]
        assert convolve([top] * n, [top] * n) == expected


def test_long_lists_of_zeros():
    assert convolve([0] * LONG, [5] * LONG, 10**9 + 7) == [0] * (2 * LONG - 1)


def test_each_transform_prime():
    for rng, size in cases(9, 1):
        for prime in TRANSFORM_PRIMES:
            assert (prime - 1) % 2**23 == 0
            a, b = integers(rng, size + 1, 0, prime), integers(rng, size + 1, 0, prime)
            assert convolve_by_transform(a, b, prime) == by_loops(a, b, prime)


def test_lengths_around_each_size_of_transform():
    rng = random.Random(1)
    for size in (16, 32, 64, 128, 256):
        for length in (size - 1, size, size + 1, size + 2):
            for short in (1, 9, length // 2):
                a = integers(rng, short, -(10**9), 10**9)
                b = integers(rng, length + 1 - short, 0, 10**9)
                expected = by_loops(a, b, 998244353)
                assert convolve_by_transform(a, b, 998244353) == expected


def test_the_side_of_a_bundle_for_cpython_also_runs_on_pypy():
    n, mod = 1200, 10**9 + 7
    expected = [min(k + 1, 2 * n - 1 - k) for k in range(2 * n - 1)]
    with patch("ojlib.numbers.convolution.IS_PYPY", False):
        assert convolve([-1] * n, [-1] * n, mod) == expected
