"""Products of polynomials."""

from __future__ import annotations

from collections.abc import Sequence

from ojlib.numbers.packing import pack, unpack
from ojlib.numbers.transform import (
    LONGEST_TRANSFORM,
    TRANSFORM_PRIMES,
    convolve_by_transform,
)
from ojlib.running.interpreter import IS_PYPY


def convolve(a: Sequence[int], b: Sequence[int], mod: int | None = None) -> list[int]:
    """The list whose k-th item sums `a[i] * b[k - i]`: exact, or modulo any mod >= 1.

    It is empty if either list is. O(n log n), while the sums stay below 2**170.

    >>> convolve([1, 2], [3, -4]), convolve([1, 2], [3, -4], 5)
    ([3, 2, -8], [3, 2, 2])
    """
    if not a or not b:
        return []
    if mod is None:
        if min(a) >= 0 and min(b) >= 0:
            return _convolve_naturals(list(a), list(b))
        bound = max(map(abs, a)) * max(map(abs, b)) * min(len(a), len(b))
        span = 2 * bound + 1
        return [x - span if x > bound else x for x in convolve(a, b, span)]
    a, b = [x % mod for x in a], [x % mod for x in b]
    if IS_PYPY and mod in TRANSFORM_PRIMES and _suits_transform(a, b):
        return convolve_by_transform(a, b, mod)
    return [x % mod for x in _convolve_naturals(a, b)]


def _suits_transform(a: list[int], b: list[int]) -> bool:
    return min(len(a), len(b)) > 8 and len(a) + len(b) - 1 <= LONGEST_TRANSFORM


def _convolve_naturals(a: list[int], b: list[int]) -> list[int]:
    length, shorter = len(a) + len(b) - 1, min(len(a), len(b))
    bound = max(a) * max(b) * shorter
    if bound == 0:
        return [0] * length
    if shorter <= (8 if IS_PYPY else 2):
        sums = [0] * length
        for i, x in enumerate(a):
            for k, y in enumerate(b, i):
                sums[k] += x * y
        return sums
    if IS_PYPY and bound < 1 << 170 and _suits_transform(a, b):
        return _convolve_by_primes(a, b, bound)
    # Python's own product is Karatsuba's, which only wins on short lists.
    if not IS_PYPY and shorter > 1000 and bound < 1 << 2000:
        return _convolve_by_decimal(a, b, len(str(bound)))
    width = (bound.bit_length() + 7) >> 3
    return unpack(pack(a, width) * pack(b, width), width, length)


def _convolve_by_primes(a: list[int], b: list[int], bound: int) -> list[int]:
    sums = [0] * (len(a) + len(b) - 1)
    known = 1
    for prime in TRANSFORM_PRIMES:
        if known > bound:
            break
        inverse = pow(known, -1, prime)
        for k, remainder in enumerate(convolve_by_transform(a, b, prime)):
            sums[k] += (remainder - sums[k]) % prime * inverse % prime * known
        known *= prime
    return sums


def _convolve_by_decimal(a: list[int], b: list[int], width: int) -> list[int]:
    """CPython's `decimal` multiplies by a transform that is written in C."""
    import decimal

    context = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)
    x, y = (context.create_decimal(f"%0{width}d" * len(v) % tuple(v)) for v in (a, b))
    digits = str(context.multiply(x, y)).zfill(width * (len(a) + len(b) - 1))
    return [int(digits[i : i + width]) for i in range(0, len(digits), width)]
