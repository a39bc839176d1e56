"""Counting the lattice points under a line."""

from __future__ import annotations

__all__ = ["floor_sum"]


def floor_sum(n: int, divisor: int, slope: int, intercept: int) -> int:
    """The sum of `(slope * i + intercept) // divisor` for i in [0, n).

    It needs n >= 0 and divisor >= 1; the other signs are free. O(log divisor).

    Also known as: sum of floor of linear, lattice points under a line.

    >>> floor_sum(4, 10, 6, 3)
    3
    """
    if n < 0 or divisor < 1:
        raise ValueError(f"floor_sum needs n >= 0 and divisor >= 1: {n}, {divisor}")
    total = 0
    while n:
        total += (n * (n - 1) >> 1) * (slope // divisor) + n * (intercept // divisor)
        slope %= divisor
        # Count the remaining points by rows instead of columns.
        top = slope * n + intercept % divisor
        n = top // divisor
        intercept = top - n * divisor
        slope, divisor = divisor, slope
    return total
