"""Convolutions in which two indices meet by gcd or lcm."""

from __future__ import annotations

from collections.abc import Sequence

from ojlib.numbers.divisor_sums import (
    divisor_sums,
    inverse_divisor_sums,
    inverse_multiple_sums,
    multiple_sums,
)

__all__ = ["gcd_convolve", "lcm_convolve"]


def gcd_convolve(
    a: Sequence[int], b: Sequence[int], mod: int | None = None
) -> list[int]:
    """The list whose k-th item sums `a[i] * b[j]` over `gcd(i, j) == k`.
    O(n log log n).

    It is exact, or modulo any mod >= 1, and as long as the longer list. Indices start
    at 0, and gcd(0, j) is j.

    Also known as: gcd convolution.

    >>> gcd_convolve([0, 1, 2], [0, 3, 4])
    [0, 13, 8]
    """
    a, b = _pad_equally(a, b)
    x, y = multiple_sums(a, mod), multiple_sums(b, mod)
    for k in range(len(x)):
        x[k] = x[k] * y[k] if mod is None else x[k] * y[k] % mod
    sums = inverse_multiple_sums(x)
    for k in range(1, len(sums)):
        sums[k] += a[0] * b[k] + a[k] * b[0]
    return sums if mod is None else [total % mod for total in sums]


def lcm_convolve(
    a: Sequence[int], b: Sequence[int], mod: int | None = None
) -> list[int]:
    """The list whose k-th item sums `a[i] * b[j]` over `lcm(i, j) == k`.
    O(n log log n).

    It is exact, or modulo any mod >= 1, and as long as the longer list: larger
    multiples are left out. Indices start at 0, and lcm(0, j) is 0.

    Also known as: lcm convolution.

    >>> lcm_convolve([0, 1, 2], [0, 3, 4])
    [0, 3, 18]
    """
    a, b = _pad_equally(a, b)
    x, y = divisor_sums(a, mod), divisor_sums(b, mod)
    for k in range(1, len(x)):
        x[k] = x[k] * y[k] if mod is None else x[k] * y[k] % mod
    if x:
        x[0] = a[0] * sum(b) + (sum(a) - a[0]) * b[0]
    return inverse_divisor_sums(x, mod)


def _pad_equally(a: Sequence[int], b: Sequence[int]) -> tuple[list[int], list[int]]:
    return list(a) + [0] * (len(b) - len(a)), list(b) + [0] * (len(a) - len(b))
