"""Turns and crossings. A point is a pair of integers, so every answer is exact."""

from __future__ import annotations

from collections.abc import Sequence

__all__ = ["orientation", "point_on_segment", "segments_intersect"]


def orientation(a: Sequence[int], b: Sequence[int], c: Sequence[int]) -> int:
    """1 if a, b, c turn counter-clockwise, -1 if clockwise, 0 if in line. O(1).

    Also known as: ccw, cross product.

    >>> orientation((0, 0), (2, 0), (2, 1))
    1
    """
    cross = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    return (cross > 0) - (cross < 0)


def point_on_segment(point: Sequence[int], a: Sequence[int], b: Sequence[int]) -> bool:
    """Whether the point lies on segment ab. Its ends count, and may coincide. O(1).

    >>> point_on_segment((1, 1), (0, 0), (3, 3))
    True
    """
    ax, ay, bx, by = a[0] - point[0], a[1] - point[1], b[0] - point[0], b[1] - point[1]
    return ax * by == ay * bx and ax * bx + ay * by <= 0


def segments_intersect(
    a: Sequence[int], b: Sequence[int], c: Sequence[int], d: Sequence[int]
) -> bool:
    """Whether segments ab and cd share a point. Ends count, and may coincide. O(1).

    >>> segments_intersect((0, 0), (2, 2), (0, 2), (1, 1))
    True
    """
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = a, b, c, d
    ab_x, ab_y, cd_x, cd_y = bx - ax, by - ay, dx - cx, dy - cy
    turn = ab_x * cd_y - ab_y * cd_x
    side_c = ab_x * (cy - ay) - ab_y * (cx - ax)
    side_a = cd_x * (ay - cy) - cd_y * (ax - cx)
    if turn:
        # The lines cross at -side_c / turn along cd, and side_a / turn along ab.
        if turn < 0:
            return turn <= -side_c <= 0 and turn <= side_a <= 0
        return 0 <= -side_c <= turn and 0 <= side_a <= turn
    if side_c or side_a:
        return False
    # All four are in line, where the order of pairs is the order along the line.
    first, second = sorted([(ax, ay), (bx, by)]), sorted([(cx, cy), (dx, dy)])
    return first[0] <= second[1] and second[0] <= first[1]
