"""Euler's totient: how many of 1 to n are coprime to n."""

from __future__ import annotations

from math import isqrt

from ojlib.numbers.factoring import prime_factors
from ojlib.numbers.sieve import smallest_factors

__all__ = ["totient", "totient_sum", "totients"]


def totient(n: int) -> int:
    """How many of 1 to n are coprime to n >= 1. Expected O(n^(1/4)).

    Also known as: Euler's phi function.

    >>> totient(12), totient(1)
    (4, 1)
    """
    for prime in set(prime_factors(n)):
        n -= n // prime
    return n


def totients(limit: int) -> list[int]:
    """The totient of each of 0 to limit - 1, with 0 for 0. O(n log log n).

    Also known as: phi sieve, Euler's phi table.

    >>> totients(7)
    [0, 1, 1, 2, 2, 4, 2]
    """
    # Each number's smallest factor is overwritten by its totient.
    table = smallest_factors(limit)
    for n in range(2, limit):
        prime = table[n]
        rest = n // prime
        table[n] = table[rest] * (prime - 1 if rest % prime else prime)
    return table


def totient_sum(n: int) -> int:
    """The sum of the totients of 1 to n, with n included. O(n^(2/3)) time and memory.

    Also known as: summatory totient, Du's sieve, count of coprime pairs.

    >>> totient_sum(10)
    32
    """
    if n < 1:
        return 0
    limit = max(isqrt(n), int(n ** (2 / 3)) // 2) + 1
    small = totients(limit)
    for x in range(1, limit):
        small[x] += small[x - 1]
    # The pairs a <= b <= x with gcd g number S(x // g), so S(x) is all pairs less those
    # with g >= 2. `large[i]` is S(n // i), for the quotients past the sieve.
    large = [0] * (n // limit + 1)
    for i in range(n // limit, 0, -1):
        x = n // i
        root = isqrt(x)
        shared = 0
        for g in range(2, x // (root + 1) + 1):
            shared += large[i * g] if i * g < len(large) else small[x // g]
        last = x
        for quotient in range(1, root + 1):
            first = x // (quotient + 1)
            shared += (last - first) * small[quotient]
            last = first
        large[i] = x * (x + 1) // 2 - shared
    return large[1] if n >= limit else small[n]
