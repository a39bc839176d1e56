"""Turns and crossings. A point is a pair of integers, so every answer is exact."""

from __future__ import annotations

from collections.abc import Sequence


def orientation(a: Sequence[int], b: Sequence[int], c: Sequence[int]) -> int:
    """1 if a, b, c turn counter-clockwise, -1 if clockwise, 0 if in line. O(1).

    >>> orientation((0, 0), (2, 0), (2, 1))
    1
    """
    cross = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    return (cross > 0) - (cross < 0)


def segments_intersect(
    a: Sequence[int], b: Sequence[int], c: Sequence[int], d: Sequence[int]
) -> bool:
    """Whether segments ab and cd share a point. Ends count, and may coincide. O(1).

    >>> segments_intersect((0, 0), (2, 2), (0, 2), (1, 1))
    True
    """
    side_c, side_d = orientation(a, b, c), orientation(a, b, d)
    if side_c or side_d:
        return side_c != side_d and orientation(c, d, a) * orientation(c, d, b) <= 0
    # All four points are in line, unless ab is a single point.
    return orientation(c, d, a) == 0 and all(
        min(a[i], b[i]) <= max(c[i], d[i]) and min(c[i], d[i]) <= max(a[i], b[i])
        for i in (0, 1)
    )
