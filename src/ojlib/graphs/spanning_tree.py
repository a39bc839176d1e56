"""Kruskal's algorithm."""

from __future__ import annotations

from collections.abc import Sequence

from ojlib.sequences.ordering import sorted_indices
from ojlib.structures.union_find import UnionFind


def minimum_spanning_tree(n: int, edges: Sequence[tuple[int, int, float]]) -> list[int]:
    """The indices of its edges (u, v, cost), cheapest first. O(n + m log m).

    A graph in several parts gets a forest, which has fewer than n - 1 edges.

    >>> minimum_spanning_tree(3, [(0, 1, 5), (1, 2, 1), (0, 2, 2)])
    [1, 2]
    """
    parts = UnionFind(n)
    chosen = []
    for index in sorted_indices([edge[2] for edge in edges]):
        u, v, _ = edges[index]
        if parts.union(u, v):
            chosen.append(index)
            if parts.count == 1:
                break
    return chosen
