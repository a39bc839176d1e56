"""Sums over divisors and multiples, of lists that are indexed by the number itself."""

from __future__ import annotations

from collections.abc import Sequence

from ojlib.numbers.sieve import primes_below

__all__ = [
    "divisor_sums",
    "inverse_divisor_sums",
    "inverse_multiple_sums",
    "multiple_sums",
]


def divisor_sums(values: Sequence[int], mod: int | None = None) -> list[int]:
    """For each k >= 1, the sum of the values at k's divisors. O(n log log n).

    Item 0 takes no part.

    Also known as: Dirichlet prefix sums, divisor zeta transform.

    >>> divisor_sums([0, 1, 1, 1, 1, 1, 1])
    [0, 1, 2, 2, 3, 2, 4]
    """
    sums = list(values)
    for prime in primes_below(len(sums)):
        for k in range(1, (len(sums) - 1) // prime + 1):
            sums[k * prime] += sums[k]
    return sums if mod is None else [x % mod for x in sums]


def multiple_sums(values: Sequence[int], mod: int | None = None) -> list[int]:
    """For each k >= 1, the sum of the values at k, 2k, 3k and so on. O(n log log n).

    Item 0 takes no part.

    Also known as: Dirichlet suffix sums, multiple zeta transform.

    >>> multiple_sums([0, 1, 1, 1, 1, 1, 1])
    [0, 6, 3, 2, 1, 1, 1]
    """
    sums = list(values)
    for prime in primes_below(len(sums)):
        for k in range((len(sums) - 1) // prime, 0, -1):
            sums[k] += sums[k * prime]
    return sums if mod is None else [x % mod for x in sums]


def inverse_divisor_sums(sums: Sequence[int], mod: int | None = None) -> list[int]:
    """The values that have these `divisor_sums`. O(n log log n).

    Also known as: Moebius inversion, Mobius inversion.

    >>> inverse_divisor_sums([0, 1, 2, 2, 3, 2, 4])
    [0, 1, 1, 1, 1, 1, 1]
    """
    values = list(sums)
    for prime in primes_below(len(values)):
        for k in range((len(values) - 1) // prime, 0, -1):
            values[k * prime] -= values[k]
    return values if mod is None else [x % mod for x in values]


def inverse_multiple_sums(sums: Sequence[int], mod: int | None = None) -> list[int]:
    """The values that have these `multiple_sums`. O(n log log n).

    It turns counts of "k divides the gcd" into counts of "the gcd is k".

    Also known as: Moebius inversion over multiples, counting by exact gcd.

    >>> inverse_multiple_sums([0, 6, 3, 2, 1, 1, 1])
    [0, 1, 1, 1, 1, 1, 1]
    """
    values = list(sums)
    for prime in primes_below(len(values)):
        for k in range(1, (len(values) - 1) // prime + 1):
            values[k] -= values[k * prime]
    return values if mod is None else [x % mod for x in values]
