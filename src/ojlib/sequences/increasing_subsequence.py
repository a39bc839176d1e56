"""The longest increasing subsequence, by patience sorting."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any

from ojlib.running.interpreter import IS_PYPY


def longest_increasing_subsequence(
    values: Sequence[Any], *, strict: bool = True
) -> list[int]:
    """The indices of one. With `strict=False`, neighbours may be equal. O(n log n).

    >>> longest_increasing_subsequence([3, 1, 4, 4, 5])
    [1, 3, 4]
    """
    locate = bisect_left if strict else bisect_right
    tails: list[Any] = []
    places = [0] * len(values)
    length = 0
    for index in range(len(values)):
        value = values[index]
        if IS_PYPY:
            # PyPy's `bisect` is Python code too, and this can start nearer: in input
            # that mostly rises, the place is close to the end.
            place, stop = 0, length
            if length > 8 and tails[length - 8] < value:
                place = length - 7
            while place < stop:
                middle = (place + stop) >> 1
                if tails[middle] < value if strict else tails[middle] <= value:
                    place = middle + 1
                else:
                    stop = middle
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
