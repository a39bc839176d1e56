"""The longest increasing subsequence, by patience sorting."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any

from ojlib.running.interpreter import IS_PYPY

__all__ = ["longest_increasing_subsequence"]


def longest_increasing_subsequence(
    values: Sequence[Any], *, strict: bool = True
) -> list[int]:
    """The indices of one. With `strict=False`, neighbours may be equal. O(n log n).

    Also known as: LIS.

    >>> longest_increasing_subsequence([3, 1, 4, 4, 5])
    [1, 3, 4]
    """
    locate = bisect_left if strict else bisect_right
    by_signs = IS_PYPY and all(type(v) is int and abs(v) < 1 << 61 for v in values)
    tails: list[Any] = []
    places = [0] * len(values)
    length = 0
    for index in range(len(values)):
        value = values[index]
        if by_signs:
            # Bisect on sign bits, since each comparison's branch is a coin toss. In
            # input that mostly rises, the place is close to the end.
            bound = value if strict else value + 1
            place, span = 0, length + 1
            if length > 8 and tails[length - 8] < bound:
                place, span = length - 7, 8
            while span > 1:
                half = span >> 1
                place += half & (tails[place + half - 1] - bound) >> 63
                span -= half
        else:
            place = locate(tails, value)
        if place == length:
            tails.append(value)
            length += 1
        else:
            tails[place] = value
        places[index] = place
    indices = [0] * length
    index = len(places)
    while length:
        index -= 1
        if places[index] == length - 1:
            length -= 1
            indices[length] = index
    return indices
