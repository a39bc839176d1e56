"""The few distinct values of `n // x`."""

from __future__ import annotations

from collections.abc import Iterator

__all__ = ["quotient_ranges"]


def quotient_ranges(n: int) -> Iterator[tuple[int, int, int]]:
    """Each `(quotient, start, stop)` such that `n // x` is the quotient for x in
    [start, stop). O(sqrt(n)) in all.

    The ranges cover 1 to n in order, so the quotients fall.

    Also known as: floor division blocks, harmonic lemma, enumerate quotients.

    >>> list(quotient_ranges(7))
    [(7, 1, 2), (3, 2, 3), (2, 3, 4), (1, 4, 8)]
    """
    start = 1
    while start <= n:
        quotient = n // start
        stop = n // quotient + 1
        yield quotient, start, stop
        start = stop
