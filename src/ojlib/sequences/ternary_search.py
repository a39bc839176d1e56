"""The lowest point of a function that falls and then rises."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

__all__ = ["ternary_search", "ternary_search_real"]


def ternary_search(start: int, stop: int, cost: Callable[[int], Any]) -> int:
    """The first integer in [start, stop) with the least `cost(x)`.

    The cost must fall strictly up to there, and never fall after. For a maximum,
    negate it. O(log(stop - start)) calls.

    Also known as: unimodal minimum, convex minimum.

    >>> ternary_search(0, 100, lambda x: (x - 7) ** 2)
    7
    """
    if start >= stop:
        raise ValueError(f"[{start}, {stop}) has no integer")
    last = stop - 1
    while start < last:
        middle = (start + last) >> 1
        if cost(middle + 1) < cost(middle):
            start = middle + 1
        else:
            last = middle
    return start


def ternary_search_real(low: float, high: float, cost: Callable[[float], Any]) -> float:
    """A real number in [low, high] with the least `cost(x)`, as near as floats tell.

    The cost must fall strictly up to its least value, and rise strictly after. O(1):
    102 calls, which narrow the range by a factor of 10**20.

    Also known as: golden-section search.

    >>> round(ternary_search_real(0, 10, lambda x: abs(x * x - 2)), 9)
    1.414213562
    """
    if low > high:
        raise ValueError(f"[{low}, {high}] is empty")
    # At this share of the range, one probe is in place for the next round too.
    share = (3 - 5**0.5) / 2
    left, right = low + share * (high - low), high - share * (high - low)
    left_cost, right_cost = cost(left), cost(right)
    for _ in range(100):
        if left_cost < right_cost:
            high, right, right_cost = right, left, left_cost
            left = right - share * (right - low)
            left_cost = cost(left)
        else:
            low, left, left_cost = left, right, right_cost
            right = left + share * (high - left)
            right_cost = cost(right)
    return left
