"""Each item's nearest smaller or greater one, on either side."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import ge, gt, le, lt
from typing import Any

__all__ = ["previous_smaller", "next_smaller", "previous_greater", "next_greater"]


def previous_smaller(values: Sequence[Any], *, strict: bool = True) -> list[int]:
    """For each index, the last one before it with a smaller value, or -1. O(n).

    With `strict=False`, an equal value counts too.

    Also known as: monotonic stack, nearest smaller values.

    >>> previous_smaller([2, 5, 5, 1])
    [-1, 0, 0, -1]
    """
    return _nearest(values, range(len(values)), lt if strict else le)


def next_smaller(values: Sequence[Any], *, strict: bool = True) -> list[int]:
    """For each index, the first one after it with a smaller value, or n. O(n).

    With `strict=False`, an equal value counts too.

    Also known as: monotonic stack, nearest smaller values.

    >>> next_smaller([2, 5, 5, 1])
    [3, 3, 3, 4]
    """
    return _nearest(values, range(len(values) - 1, -1, -1), lt if strict else le)


def previous_greater(values: Sequence[Any], *, strict: bool = True) -> list[int]:
    """As `previous_smaller`, for a greater value. O(n).

    >>> previous_greater([2, 5, 5, 1], strict=False)
    [-1, -1, 1, 2]
    """
    return _nearest(values, range(len(values)), gt if strict else ge)


def next_greater(values: Sequence[Any], *, strict: bool = True) -> list[int]:
    """As `next_smaller`, for a greater value. O(n).

    >>> next_greater([2, 5, 5, 1])
    [1, 4, 4, 4]
    """
    return _nearest(values, range(len(values) - 1, -1, -1), gt if strict else ge)


def _nearest(
    values: Sequence[Any], indices: range, beats: Callable[[Any, Any], Any]
) -> list[int]:
    # The chain index, nearest[index], nearest[nearest[index]]... serves as the stack.
    nearest = [0] * len(values)
    outside = other = indices.start - indices.step
    for index in indices:
        value = values[index]
        while other != outside and not beats(values[other], value):
            other = nearest[other]
        nearest[index] = other
        other = index
    return nearest
