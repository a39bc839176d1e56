"""The minimum of lines that arrive in order of slope: the convex hull trick."""

from __future__ import annotations

__all__ = ["MonotoneLines"]


class MonotoneLines:
    """The lowest of the lines `slope * x + intercept`, all in integers.

    Slopes must never rise. `add` is amortised O(1), and so is `minimum` while
    `x` moves one way; a query out of order is right but takes O(n).

    Also known as: convex hull trick, CHT.

    >>> lines = MonotoneLines()
    >>> lines.add(2, 0)
    >>> lines.add(-1, 9)
    >>> lines.minimum(1), lines.minimum(5)
    (2, 4)
    """

    def __init__(self) -> None:
        # Each line as (x, slope, intercept): it is the lowest for values above x.
        self._hull: list[tuple[float, int, int]] = []
        self._at = 0

    def add(self, slope: int, intercept: int) -> None:
        hull = self._hull
        while hull:
            start, last_slope, last_intercept = hull[-1]
            if slope < last_slope:
                crossing = (intercept - last_intercept) // (last_slope - slope)
                if crossing > start:
                    hull.append((crossing, slope, intercept))
                    return
            elif slope > last_slope:
                raise ValueError("slopes must never rise")
            elif intercept >= last_intercept:
                return
            hull.pop()
        hull.append((float("-inf"), slope, intercept))

    def minimum(self, x: int) -> int:
        hull, at = self._hull, self._at
        last = len(hull) - 1
        if last < 0:
            raise ValueError("there are no lines")
        if at > last:
            at = last
        while at < last and hull[at + 1][0] < x:
            at += 1
        start, slope, intercept = hull[at]
        while start >= x:
            at -= 1
            start, slope, intercept = hull[at]
        self._at = at
        return slope * x + intercept
