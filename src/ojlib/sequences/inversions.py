"""Counting the pairs that are out of order."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ojlib.sequences.ordering import sorted_indices

__all__ = ["count_inversions"]


def count_inversions(values: Sequence[Any]) -> int:
    """The number of pairs i < j with `values[i] > values[j]`. O(n log n).

    Also known as: inversion number, bubble sort swaps.

    >>> count_inversions([3, 1, 3, 2])
    3
    """
    n = len(values)
    # A Fenwick tree of the indices met so far, which counts those beyond a given one.
    met = [0] * (n + 1)
    inversions = 0
    for index in sorted_indices(values):
        at = index + 1
        while at <= n:
            inversions += met[at]
            at += at & -at
        while index:
            met[index] += 1
            index &= index - 1
    return inversions
