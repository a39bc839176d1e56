"""What a graph's edges lead to."""

from collections.abc import Mapping
from typing import TypeVar

Key = TypeVar("Key")


def reachable(start: Key, graph: Mapping[Key, set[Key]]) -> set[Key]:
    """By one edge or more, so it holds `start` only if that is on a cycle."""
    found: set[Key] = set()
    pending = [start]
    while pending:
        new = graph.get(pending.pop(), set()) - found
        found |= new
        pending += new
    return found
