"""The minimum or maximum of every window, from a monotone queue."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from operator import gt, lt
from typing import Any, TypeVar

__all__ = ["window_minima", "window_maxima"]

T = TypeVar("T", bound=Any)


def window_minima(values: Sequence[T], width: int) -> list[T]:
    """The minimum of each `width` neighbouring values, for `width` >= 1. O(n).

    Also known as: sliding window minimum, monotonic queue.

    >>> window_minima([4, 2, 5, 6, 1], 2)
    [2, 2, 5, 1]
    """
    return _window_winners(values, width, lt)


def window_maxima(values: Sequence[T], width: int) -> list[T]:
    """The maximum of each `width` neighbouring values, for `width` >= 1. O(n).

    Also known as: sliding window maximum, monotonic deque.

    >>> window_maxima([4, 2, 5, 6, 1], 2)
    [4, 5, 6, 6]
    """
    return _window_winners(values, width, gt)


def _window_winners(
    values: Sequence[T], width: int, beats: Callable[[T, T], Any]
) -> list[T]:
    if width < 1:
        raise ValueError(f"a window's width must be at least 1, not {width}")
    winners = []
    unbeaten: deque[int] = deque()
    for index, value in enumerate(values):
        while unbeaten and beats(value, values[unbeaten[-1]]):
            unbeaten.pop()
        unbeaten.append(index)
        if unbeaten[0] == index - width:
            unbeaten.popleft()
        winners.append(values[unbeaten[0]])
    del winners[: width - 1]
    return winners
