"""The Moebius function: 0 if a square divides n, else -1 to the number of primes."""

from __future__ import annotations

from ojlib.numbers.factoring import prime_factors
from ojlib.numbers.sieve import smallest_factors

__all__ = ["moebius", "moebius_values"]


def moebius(n: int) -> int:
    """The Moebius function of n >= 1: 1, -1 or 0. Expected O(n^(1/4)).

    Also known as: Mobius function, mu.

    >>> moebius(6), moebius(7), moebius(12)
    (1, -1, 0)
    """
    primes = prime_factors(n)
    if len(set(primes)) < len(primes):
        return 0
    return -1 if len(primes) % 2 else 1


def moebius_values(limit: int) -> list[int]:
    """The Moebius function of each of 0 to limit - 1, with 0 for 0. O(n log log n).

    Also known as: Mobius sieve, mu table.

    >>> moebius_values(7)
    [0, 1, -1, -1, 0, -1, 1]
    """
    # Each number's smallest factor is overwritten by its value.
    table = smallest_factors(limit)
    for n in range(2, limit):
        prime = table[n]
        rest = n // prime
        table[n] = -table[rest] if rest % prime else 0
    return table
