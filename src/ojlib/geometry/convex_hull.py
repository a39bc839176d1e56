"""The convex hull, by Andrew's monotone chains."""

from __future__ import annotations

from collections.abc import Iterable
from operator import itemgetter


def convex_hull(points: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """The corners, counter-clockwise from the least point. O(n log n).

    Repeats and points along an edge are left out, so a line has two corners.

    >>> convex_hull([(0, 0), (2, 2), (1, 1), (2, 0), (1, 0)])
    [(0, 0), (2, 0), (2, 2)]
    """
    # Two sorts of integers are quicker than one of pairs.
    ordered = sorted(points, key=itemgetter(1))
    ordered.sort(key=itemgetter(0))
    if not ordered or ordered[0] == ordered[-1]:
        return ordered[:1]
    (left_x, left_y), (right_x, right_y) = ordered[0], ordered[-1]
    width, rise = right_x - left_x, right_y - left_y
    below, above = [ordered[0]], [ordered[0]]
    for point in ordered:
        x, y = point
        height = width * (y - left_y) - rise * (x - left_x)
        if height < 0:
            below.append(point)
        elif height > 0:
            above.append(point)
    below.append(ordered[-1])
    above.append(ordered[-1])
    above.reverse()
    return _left_turns(below)[:-1] + _left_turns(above)[:-1]


def _left_turns(points: list[tuple[int, int]]) -> list[tuple[int, int]]:
    chain = points[:2]
    (ax, ay), (bx, by) = chain
    for point in points[2:]:
        x, y = point
        while (bx - ax) * (y - ay) <= (by - ay) * (x - ax):
            chain.pop()
            bx, by = ax, ay
            if len(chain) == 1:
                break
            ax, ay = chain[-2]
        chain.append(point)
        ax, ay = bx, by
        bx, by = x, y
    return chain
