"""Counting primes without listing them."""

from __future__ import annotations

from math import isqrt

from ojlib.numbers.sieve import primes_below

__all__ = ["count_primes"]


def count_primes(n: int) -> int:
    """How many primes there are up to n, with n included. O(n^(3/4) / log n).

    Also known as: prime counting function, pi(n), Lucy's algorithm, Meissel-Lehmer.

    >>> count_primes(11), count_primes(10**6)
    (5, 78498)
    """
    if n < 2:
        return 0
    # The sieve of Eratosthenes on odd numbers, keeping only how many from 3 to x are
    # left: `small[(x - 1) // 2]` for x up to the root, `large[i // 2]` for x = n // i.
    root = isqrt(n)
    small = list(range((root + 1) >> 1))
    large = [(n // i - 1) >> 1 for i in range(1, root + 1, 2)]
    for smaller, prime in enumerate(primes_below(root + 1)[1:]):
        # This round strikes out prime * k, for each k >= prime that is left.
        quotient = n // prime
        for i in range(1, min(root, quotient // prime) + 1, 2):
            if i * prime <= root:
                large[i >> 1] -= large[i * prime >> 1] - smaller
            else:
                large[i >> 1] -= small[(quotient // i - 1) >> 1] - smaller
        for half in range(len(small) - 1, (prime * prime >> 1) - 1, -1):
            small[half] -= small[((2 * half + 1) // prime - 1) >> 1] - smaller
    return large[0] + 1
