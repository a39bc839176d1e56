"""The sieve of Eratosthenes. Each function covers the numbers below its limit."""

from __future__ import annotations

from itertools import compress

from ojlib.running.interpreter import IS_PYPY

__all__ = ["prime_flags", "primes_below", "smallest_factors"]


def _odd_prime_flags(limit: int) -> bytearray:
    # Position i stands for the number 2 * i + 1.
    flags = bytearray(b"\1") * (limit // 2)
    for p in range(3, int(limit**0.5) + 1, 2):
        if flags[p // 2]:
            start = p * p // 2
            flags[start::p] = bytes(len(range(start, len(flags), p)))
    if flags:
        flags[0] = 0
    return flags


def primes_below(limit: int) -> list[int]:
    """The primes below `limit`, in order. O(n log log n).

    Also known as: sieve of Eratosthenes, prime list.

    >>> primes_below(13)
    [2, 3, 5, 7, 11]
    """
    if limit <= 2:
        return []
    flags = _odd_prime_flags(limit)
    if IS_PYPY:
        return [2] + [2 * i + 1 for i in range(len(flags)) if flags[i]]
    return [2, *compress(range(1, limit, 2), flags)]


def prime_flags(limit: int) -> bytearray:
    """For each of 0 to limit - 1, whether it is prime, as a byte. O(n log log n).

    Also known as: sieve of Eratosthenes.

    >>> list(prime_flags(6))
    [0, 0, 1, 1, 0, 1]
    """
    flags = bytearray(limit)
    if limit > 2:
        flags[1::2] = _odd_prime_flags(limit)
        flags[2] = 1
    return flags


def smallest_factors(limit: int) -> list[int]:
    """The smallest prime factor of each of 0 to limit - 1. O(n log log n).

    0 and 1 have none, and stand for themselves.

    Also known as: SPF, least prime factor, linear sieve.

    >>> smallest_factors(10)
    [0, 1, 2, 3, 2, 5, 2, 7, 2, 3]
    """
    # The largest prime goes first, so that smaller ones overwrite it.
    primes = primes_below(int(limit**0.5) + 1)[::-1]
    if IS_PYPY:
        factors = list(range(limit))
        for p in primes:
            for multiple in range(p * p, limit, 2 * p if p > 2 else 2):
                factors[multiple] = p
        return factors
    factors = [2] * limit
    factors[1::2] = range(1, limit, 2)
    for p in primes[:-1]:
        factors[p * p :: 2 * p] = [p] * len(range(p * p, limit, 2 * p))
    if factors:
        factors[0] = 0
    return factors
