"""Distances from a point. Between two points, Python has `math.dist`."""

from __future__ import annotations

from collections.abc import Sequence
from math import hypot

__all__ = ["squared_distance", "distance_to_line", "distance_to_segment"]


def squared_distance(a: Sequence[int], b: Sequence[int]) -> int:
    """The square of the distance, which is exact and so safe to compare. O(1).

    >>> squared_distance((1, 1), (4, 5))
    25
    """
    x, y = a[0] - b[0], a[1] - b[1]
    return x * x + y * y


def distance_to_line(point: Sequence[int], a: Sequence[int], b: Sequence[int]) -> float:
    """The distance to the line through two distinct points. O(1).

    >>> distance_to_line((7, 4), (0, 0), (4, 0))
    4.0
    """
    x, y = b[0] - a[0], b[1] - a[1]
    if x == y == 0:
        raise ValueError(f"a line needs two distinct points, and both are {a}")
    return abs(x * (point[1] - a[1]) - y * (point[0] - a[0])) / hypot(x, y)


def distance_to_segment(
    point: Sequence[int], a: Sequence[int], b: Sequence[int]
) -> float:
    """The distance to the nearest point of segment ab, whose ends may coincide. O(1).

    >>> distance_to_segment((7, 4), (0, 0), (4, 0))
    5.0
    """
    x, y = b[0] - a[0], b[1] - a[1]
    along = x * (point[0] - a[0]) + y * (point[1] - a[1])
    if 0 < along < x * x + y * y:
        return distance_to_line(point, a, b)
    end = a if along <= 0 else b
    return hypot(point[0] - end[0], point[1] - end[1])
