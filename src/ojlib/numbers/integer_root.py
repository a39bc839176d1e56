"""Exact roots of integers, where floats would round the wrong way."""

from __future__ import annotations

from math import log2

__all__ = ["integer_root"]


def integer_root(n: int, degree: int) -> int:
    """The largest x with `x**degree <= n`, for n >= 0 and degree >= 1.
    O(log log n) powers.

    Also known as: k-th root, integer cube root, iroot.

    >>> integer_root(10**18, 3), integer_root(10**18 - 1, 3)
    (1000000, 999999)
    """
    if n < 0 or degree < 1:
        raise ValueError(f"integer_root needs n >= 0 and degree >= 1: {n}, {degree}")
    if degree == 1 or n == 0:
        return n
    if degree >= n.bit_length():
        return 1
    # Floats give the leading bits, rounded up. Newton's method then falls to the root.
    bits = log2(n) / degree
    shift = max(0, int(bits) - 40)
    root = int(2 ** (bits - shift) * (1 + 2**-24)) << shift
    while (power := root ** (degree - 1)) * root > n:
        root = ((degree - 1) * root + n // power) // degree
    return root
