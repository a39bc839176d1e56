"""The longest increasing subsequence, by patience sorting."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import Any


def longest_increasing_subsequence(
    values: Iterable[Any], *, strict: bool = True
) -> list[int]:
    """The indices of one. With `strict=False`, neighbours may be equal. O(n log n).

    >>> longest_increasing_subsequence([3, 1, 4, 4, 5])
    [1, 3, 4]
    """
    locate = bisect_left if strict else bisect_right
    tails: list[Any] = []
    places = []
    length = 0
    for value in values:
        place = locate(tails, value)
        if place == length:
            tails.append(value)
            length += 1
        else:
            tails[place] = value
        places.append(place)
    indices = [0] * length
    index = len(places)
    while length:
        index -= 1
        if places[index] == length - 1:
            length -= 1
            indices[length] = index
    return indices
