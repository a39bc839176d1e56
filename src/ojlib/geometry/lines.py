"""Where two lines meet."""

from __future__ import annotations

from collections.abc import Sequence

__all__ = ["line_intersection"]


def line_intersection(
    a: Sequence[int], b: Sequence[int], c: Sequence[int], d: Sequence[int]
) -> tuple[float, float] | None:
    """The point where lines ab and cd cross, or None if they are parallel. O(1).

    Integers give the nearest floats, and `Fraction`s give the exact point.

    >>> line_intersection((0, 0), (1, 1), (0, 3), (3, 0))
    (1.5, 1.5)
    """
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = a, b, c, d
    ab_x, ab_y, cd_x, cd_y = bx - ax, by - ay, dx - cx, dy - cy
    turn = ab_x * cd_y - ab_y * cd_x
    if not turn:
        return None
    along = (cx - ax) * cd_y - (cy - ay) * cd_x
    if turn < 0:  # or a zero would come out as -0.0
        turn, along = -turn, -along
    return (ax * turn + ab_x * along) / turn, (ay * turn + ab_y * along) / turn
