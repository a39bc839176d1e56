"""Counting primes without listing them."""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate, repeat
from math import isqrt
from operator import floordiv

from ojlib.numbers.moebius import moebius_values
from ojlib.numbers.sieve import primes_below
from ojlib.running.interpreter import IS_PYPY

__all__ = ["count_primes"]


def count_primes(n: int) -> int:
    """How many primes there are up to n, with n included. O(n^(3/4) / log n).

    Also known as: prime counting function, pi(n), Lucy's algorithm, Meissel-Lehmer.

    >>> count_primes(11), count_primes(10**6)
    (5, 78498)
    """
    if n < 2:
        return 0
    # Sieve the odd numbers from 3 on, and let S(x) count those left up to x. A prime
    # p <= sqrt(x) lowers S(x) by S(x // p) less the smaller primes. Unfolding S(n) by
    # that rule gives S(n // i) the sign moebius(i), while p is below i's primes. It
    # stops where i * p passes the root, since `left[x]` is S(x) down there.
    root = isqrt(n)
    signs = moebius_values(root + 1)
    odd = range(1, root + 1, 2)
    total = 1 + sum([signs[i] * ((n // i - 1) >> 1) for i in odd])
    by_sign = [(sign, [i for i in odd if signs[i] == sign]) for sign in (1, -1)]
    left = [0, 0] + [(x - 1) >> 1 for x in range(2, 2 * len(odd) + 1)]
    is_left = bytearray(b"\0" + b"\1" * (len(odd) - 1))
    for smaller, prime in enumerate(primes_below(root + 1)[1:]):
        quotient, square = n // prime, prime * prime
        for sign, indices in by_sign:
            del indices[bisect_right(indices, quotient // prime) :]
            if square <= root:
                indices[:] = [i for i in indices if i % prime]
            elif indices[:1] == [prime]:  # Only 1 and primes remain.
                del indices[0]
            struck = -smaller * len(indices)
            last_steps = indices[bisect_right(indices, root // prime) :]
            if IS_PYPY:
                for i in last_steps:
                    struck += left[quotient // i]
            else:
                quotients = map(floordiv, repeat(quotient), last_steps)
                struck += sum(map(left.__getitem__, quotients))
            total -= sign * struck
        if square <= root:
            start = square >> 1
            is_left[start::prime] = bytes(len(range(start, len(odd), prime)))
            if IS_PYPY:
                for x in range(square, root + 1, 2):
                    left[x] = left[x + 1] = left[x - 1] + is_left[x >> 1]
            else:
                counts = list(accumulate(is_left[start:], initial=left[square - 1]))
                left[square - 1 :: 2] = left[square - 2 :: 2] = counts
    return total
