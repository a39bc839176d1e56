"""The extended Euclidean algorithm."""

from __future__ import annotations

from math import gcd

from ojlib.running.interpreter import IS_PYPY


def extended_gcd(a: int, b: int) -> tuple[int, int, int]:
    """(g, x, y) with a*x + b*y == g == gcd(a, b). O(log min(a, b)).

    Signs are free. Unless b is 0, x is the least that is 0 or more.

    >>> extended_gcd(12, 42)
    (6, 4, -1)
    """
    if b == 0:
        return abs(a), (a > 0) - (a < 0), 0
    if IS_PYPY:
        g, rest, x, next_x = a, abs(b), 1, 0
        while rest:
            quotient = g // rest
            g, rest = rest, g - quotient * rest
            x, next_x = next_x, x - quotient * next_x
        x %= abs(next_x)
    else:
        g = gcd(a, b)
        x = pow(a // g, -1, abs(b) // g)
    return g, x, (g - a * x) // b
