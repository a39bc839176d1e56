"""The plain loop that each convolution over a pairing of indices is compared with."""

from tests.ojlib.random_inputs import cases, integers


def check_convolution(convolve, pair, length):
    """`pair(i, j)` is where `a[i] * b[j]` goes, or None. `length` sizes the result."""
    for rng, size in cases(33, 1):
        top = rng.choice([1, 10**9, 10**20])
        a = integers(rng, size, -top, top)
        b = tuple(integers(rng, rng.choice([size, rng.randint(0, 20)]), -top, top))
        sums = [0] * length(max(len(a), len(b)))
        for i, x in enumerate(a):
            for j, y in enumerate(b):
                if pair(i, j) in range(len(sums)):
                    sums[pair(i, j)] += x * y
        for mod in (1, 2, 12, 998244353):
            assert convolve(a, b, mod) == [x % mod for x in sums]
        assert convolve(a, b) == sums


def power_of_two(length):
    return next(size for size in (0, 1, 2, 4, 8, 16, 32, 64) if size >= length)
