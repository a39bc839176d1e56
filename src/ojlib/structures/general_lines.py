"""The minimum of lines that come in any order, as a few hulls of doubling sizes."""

from __future__ import annotations

from bisect import bisect_left

from ojlib.sequences.ordering import sorted_indices

__all__ = ["GeneralLines"]


class GeneralLines:
    """Lines with integer slopes and intercepts, asked at any integer x.

    Amortised O(log n) to add and O(log^2 n) a query; O(log n) if all lines come
    first. For a maximum, negate the lines and the answer.

    Also known as: dynamic convex hull trick, CHT, line container.

    >>> lines = GeneralLines()
    >>> lines.add(-1, 4)
    >>> lines.add(2, 0)
    >>> lines.minimum(1), lines.minimum(3)
    (2, 1)
    """

    def __init__(self) -> None:
        # Each hull: slopes, intercepts, and the last x at which each line is lowest.
        self._hulls: list[tuple[list[int], list[int], list[int]]] = []
        self._new_slopes: list[int] = []
        self._new_intercepts: list[int] = []

    def add(self, slope: int, intercept: int) -> None:
        self._new_slopes.append(slope)
        self._new_intercepts.append(intercept)

    def minimum(self, x: int) -> int:
        """The least `slope * x + intercept`."""
        if self._new_slopes:
            self._absorb_new_lines()
        least = None
        for slopes, intercepts, ends in self._hulls:
            line = bisect_left(ends, x)
            y = slopes[line] * x + intercepts[line]
            if least is None or y < least:
                least = y
        if least is None:
            raise ValueError("there are no lines: add one before asking for a minimum")
        return least

    def _absorb_new_lines(self) -> None:
        hulls, slopes, intercepts = self._hulls, self._new_slopes, self._new_intercepts
        self._new_slopes, self._new_intercepts = [], []
        while hulls and len(hulls[-1][0]) <= 2 * len(slopes):
            old_slopes, old_intercepts, _ = hulls.pop()
            slopes += old_slopes
            intercepts += old_intercepts
        hulls.append(_lower_hull(slopes, intercepts))


def _lower_hull(
    slopes: list[int], intercepts: list[int]
) -> tuple[list[int], list[int], list[int]]:
    order = sorted_indices(slopes)
    order.reverse()
    kept_slopes, kept_intercepts = [slopes[order[0]]], [intercepts[order[0]]]
    ends: list[int] = []
    for line in order:
        slope, intercept = slopes[line], intercepts[line]
        if slope == kept_slopes[-1] and intercept >= kept_intercepts[-1]:
            continue
        while kept_slopes:
            if slope != kept_slopes[-1]:
                end = (intercept - kept_intercepts[-1]) // (kept_slopes[-1] - slope)
                if not ends or end > ends[-1]:
                    ends.append(end)
                    break
            kept_slopes.pop()
            kept_intercepts.pop()
            if ends:
                ends.pop()
        kept_slopes.append(slope)
        kept_intercepts.append(intercept)
    return kept_slopes, kept_intercepts, ends
