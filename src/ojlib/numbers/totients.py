"""Euler's totient: how many of 1 to n are coprime to n."""

from __future__ import annotations

from itertools import accumulate, repeat
from math import isqrt
from operator import floordiv, mul

from ojlib.numbers.factoring import prime_factors
from ojlib.numbers.moebius import moebius_values
from ojlib.numbers.sieve import smallest_factors
from ojlib.running.interpreter import IS_PYPY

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
    for n in range(3, limit, 2):
        prime = table[n]
        rest = n // prime
        table[n] = table[rest] * (prime - 1 if rest % prime else prime)
    # Doubling an odd number keeps its totient, and doubling an even one doubles it.
    table[2::4] = table[1 : (limit + 1) // 2 : 2]
    for n in range(4, limit, 4):
        table[n] = 2 * table[n >> 1]
    return table


def totient_sum(n: int) -> int:
    """The sum of the totients of 1 to n, with n included. O(n^(2/3)) time and memory.

    Also known as: summatory totient, Du's sieve, count of coprime pairs.

    >>> totient_sum(10)
    32
    """
    if n < 1:
        return 0
    limit = max(isqrt(n), int(n ** (2 / 3)) // 3) + 1
    table = totients(limit)
    small = list(accumulate(table))
    # The pairs a <= b <= x with gcd g number S(x // g), and those with an even gcd are
    # the doubles of all pairs up to x // 2. So the sum of S(x // g) over odd g is
    # known. Added up for each x = n // i with the sign moebius(i), the terms that are
    # past the table cancel, all but S(n).
    count = n // limit
    signs = moebius_values(count + 1)
    answer = 0
    for i in range(1, count + 1, 2):
        if not signs[i]:
            continue
        x = n // i
        half = x >> 1
        total = (x - half) * (x + half + 1) >> 1
        # Totients up to `cut` are taken once for all g, and the others g by g.
        cut = isqrt(half)
        last = x // (cut + 1)
        rest = range((count // i + 1) | 1, last + 1, 2)
        if IS_PYPY:
            for k in range(1, cut + 1):
                total -= table[k] * ((x + k) // (2 * k))
            for g in rest:
                total -= small[x // g]
        else:
            odd_gs = map(floordiv, range(x + 1, x + cut + 1), range(2, 2 * x + 1, 2))
            total -= sum(map(mul, table[1 : cut + 1], odd_gs))
            total -= sum(map(small.__getitem__, map(floordiv, repeat(x), rest)))
        answer += signs[i] * (total + ((last + 1) >> 1) * small[cut])
    return answer if count else small[n]
