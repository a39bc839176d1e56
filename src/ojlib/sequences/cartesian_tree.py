"""The Cartesian tree."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

__all__ = ["cartesian_tree"]


def cartesian_tree(values: Sequence[Any]) -> list[int]:
    """Each index's parent, where a range's first least value is its root. O(n).

    The root of the whole has the parent -1.

    >>> cartesian_tree([3, 1, 4, 2])
    [1, -1, 3, 1]
    """
    parents = [-1] * len(values)
    for index in range(1, len(values)):
        # Climb the path from the last index; what is passed becomes the left subtree.
        value = values[index]
        above, below = index - 1, -1
        while above >= 0 and values[above] > value:
            above, below = parents[above], above
        parents[index] = above
        if below >= 0:
            parents[below] = index
    return parents
