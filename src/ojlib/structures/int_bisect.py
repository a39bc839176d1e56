"""`bisect` for lists of small integers, about twice as quick on PyPy."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from typing import Any


def is_small_int(value: Any) -> bool:
    """Whether it is an int, and differs from any other such by less than 2^63."""
    return type(value) is int and -(1 << 62) < value < 1 << 62


def bisect_ints_left(row: list[int], value: Any) -> int:
    return _count_below(row, value) if is_small_int(value) else bisect_left(row, value)


def bisect_ints_right(row: list[int], value: Any) -> int:
    if is_small_int(value):
        return _count_below(row, value + 1)
    return bisect_right(row, value)


def _count_below(row: list[int], limit: int) -> int:
    # A difference's sign bit stands for a comparison, so no branch is mispredicted, and
    # three probes at once wait for memory together.
    count, length = 0, len(row)
    while length > 3:
        quarter = length >> 2
        first = count + quarter - 1
        count += quarter & (row[first] - limit) >> 63
        count += quarter & (row[first + quarter] - limit) >> 63
        count += quarter & (row[first + 2 * quarter] - limit) >> 63
        length -= 3 * quarter
    if length:
        last = count + length - 1
        middle = (count + last) >> 1
        below = (row[count] - limit) >> 63
        below += (row[middle] - limit) >> 63 & (count - middle) >> 63
        below += (row[last] - limit) >> 63 & (middle - last) >> 63
        count -= below
    return count
