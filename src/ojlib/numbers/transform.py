"""Convolution by the number-theoretic transform, which suits PyPy."""

from __future__ import annotations

# Each is below 2**30 and has roots of unity of order 2**23.
TRANSFORM_PRIMES = (998244353, 897581057, 880803841, 754974721, 645922817, 595591169)
LONGEST_TRANSFORM = 1 << 23


def convolve_by_transform(a: list[int], b: list[int], prime: int) -> list[int]:
    length = len(a) + len(b) - 1
    size = 1 << (length - 1).bit_length()
    base = 2
    while pow(base, prime >> 1, prime) == 1:
        base += 1
    a = [value % prime for value in a] + [0] * (size - len(a))
    b = [value % prime for value in b] + [0] * (size - len(b))
    roots = _roots(base, size, prime)
    _transform(a, roots, prime)
    _transform(b, roots, prime)
    scale = pow(size, prime - 2, prime)
    for i in range(size):
        a[i] = a[i] * b[i] % prime * scale % prime
    _transform_back(a, _roots(pow(base, prime - 2, prime), size, prime), prime)
    return a[:length]


def _roots(base: int, size: int, prime: int) -> list[int]:
    """Roots of unity in bit-reversed order: one for each block of a pass."""
    roots = [1]
    while 2 * len(roots) < size:
        step = pow(base, (prime - 1) // (4 * len(roots)), prime)
        roots += [root * step % prime for root in roots]
    return roots


# In both directions, `x >> 63 & prime` adds the prime to a negative x with no branch.
def _transform(values: list[int], roots: list[int], prime: int) -> None:
    pairs = len(values) >> 1
    for level in range(pairs.bit_length() - 1, -1, -1):
        half = 1 << level
        for pair in range(pairs):
            i = pair + (pair & -half)
            low = values[i]
            high = values[i + half] * roots[pair >> level] % prime
            total, difference = low + high - prime, low - high
            values[i] = total + (total >> 63 & prime)
            values[i + half] = difference + (difference >> 63 & prime)


def _transform_back(values: list[int], roots: list[int], prime: int) -> None:
    pairs = len(values) >> 1
    for level in range(pairs.bit_length()):
        half = 1 << level
        for pair in range(pairs):
            i = pair + (pair & -half)
            low, high = values[i], values[i + half]
            total = low + high - prime
            values[i] = total + (total >> 63 & prime)
            values[i + half] = (low - high + prime) * roots[pair >> level] % prime
