"""The Z algorithm."""

from __future__ import annotations

from collections.abc import Sequence

__all__ = ["z_array"]


def z_array(text: Sequence[object]) -> list[int]:
    """Item i is the length of the common prefix of `text` and `text[i:]`. O(n).

    Also known as: Z algorithm, Z function.

    >>> z_array("abaab")
    [5, 0, 1, 2, 0]
    """
    n = len(text)
    if not n:
        return []
    lengths = [0] * n
    lengths[0] = n
    first = text[0]
    # The match that reaches furthest is [start, stop).
    start = stop = 0
    for index in range(1, n):
        if index < stop:
            known = lengths[index - start]
            if known < stop - index:
                lengths[index] = known
                continue
        elif text[index] == first:
            stop = index + 1
        else:
            continue
        start = index
        while stop < n and text[stop] == text[stop - index]:
            stop += 1
        lengths[index] = stop - index
    return lengths
