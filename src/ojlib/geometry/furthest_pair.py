"""The furthest pair, by turning two parallel lines round the hull."""

from __future__ import annotations

from collections.abc import Sequence

from ojlib.geometry.convex_hull import convex_hull
from ojlib.geometry.distances import squared_distance

__all__ = ["furthest_pair"]


def furthest_pair(points: Sequence[tuple[int, int]]) -> tuple[int, int] | None:
    """The indices i < j of two furthest points, or None for under two. O(n log n).

    Also known as: rotating calipers, farthest pair, diameter of points.

    >>> furthest_pair([(5, 5), (0, 0), (9, 9), (8, 7)])
    (1, 2)
    """
    if len(points) < 2:
        return None
    hull = convex_hull(points)
    n = len(hull)
    if n == 1:
        return 0, 1
    most, ends = 0, (0, 0)
    far = 1
    for near in range(n):
        (ax, ay), (bx, by) = hull[near], hull[(near + 1) % n]
        # Go on while the next corner is further from the side that leaves `near`.
        while True:
            distance = squared_distance(hull[near], hull[far])
            if distance > most:
                most, ends = distance, (near, far)
            (cx, cy), (dx, dy) = hull[far], hull[(far + 1) % n]
            if (bx - ax) * (dy - cy) <= (by - ay) * (dx - cx):
                break
            far = (far + 1) % n
    i, j = points.index(hull[ends[0]]), points.index(hull[ends[1]])
    return min(i, j), max(i, j)
