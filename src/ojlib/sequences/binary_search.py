"""Binary search on a predicate."""

from __future__ import annotations

from collections.abc import Callable

__all__ = ["first_true", "last_true"]


def first_true(start: int, stop: int, holds: Callable[[int], object]) -> int:
    """The least x in [start, stop) for which `holds(x)`, or `stop` if there is none.

    `holds` must be false and then true. O(log(stop - start)) calls.

    Also known as: binary search, bisection, lower bound.

    >>> first_true(0, 100, lambda x: x * x >= 50)
    8
    """
    while start < stop:
        middle = (start + stop) >> 1
        if holds(middle):
            stop = middle
        else:
            start = middle + 1
    return stop


def last_true(start: int, stop: int, holds: Callable[[int], object]) -> int:
    """The greatest x in [start, stop) for which `holds(x)`, or `start - 1`.

    `holds` must be true and then false. O(log(stop - start)) calls.

    Also known as: binary search.

    >>> last_true(0, 100, lambda x: x * x <= 50)
    7
    """
    return first_true(start, max(start, stop), lambda x: not holds(x)) - 1
