"""Areas and insides. A polygon lists its corners in order, either way round."""

from __future__ import annotations

from collections.abc import Sequence

__all__ = ["doubled_area", "polygon_area", "point_in_polygon"]


def doubled_area(polygon: Sequence[Sequence[int]]) -> int:
    """Twice the area, exactly: positive counter-clockwise, negative clockwise. O(n).

    Also known as: shoelace formula, signed area.

    >>> doubled_area([(0, 0), (0, 1), (3, 0)])
    -3
    """
    total = 0
    for index in range(len(polygon)):
        (ax, ay), (bx, by) = polygon[index - 1], polygon[index]
        total += ax * by - ay * bx
    return total


def polygon_area(polygon: Sequence[Sequence[int]]) -> float:
    """The area of a polygon whose sides don't cross. O(n).

    >>> polygon_area([(0, 0), (0, 1), (3, 0)])
    1.5
    """
    return abs(doubled_area(polygon)) / 2


def point_in_polygon(
    point: Sequence[int], polygon: Sequence[Sequence[int]], *, strict: bool = False
) -> bool:
    """Whether the point is inside, or on a side unless `strict`. O(n).

    The polygon needn't be convex.

    Also known as: ray casting.

    >>> triangle = [(0, 0), (4, 0), (0, 4)]
    >>> point_in_polygon((2, 2), triangle), point_in_polygon((2, 3), triangle)
    (True, False)
    """
    x, y = point
    is_inside = False
    for index in range(len(polygon)):
        (ax, ay), (bx, by) = polygon[index - 1], polygon[index]
        ax, ay, bx, by = ax - x, ay - y, bx - x, by - y
        cross = ax * by - ay * bx
        if cross == 0 and ax * bx + ay * by <= 0:
            return not strict
        # A ray to the right crosses a side that has just one end above it.
        if (ay > 0) != (by > 0) and (cross > 0) == (by > 0):
            is_inside = not is_inside
    return is_inside
