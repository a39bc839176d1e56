"""Kruskal's algorithm."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ojlib.graphs.graph import Graph
from ojlib.sequences.ordering import sorted_indices
from ojlib.structures.union_find import UnionFind

__all__ = ["minimum_spanning_tree"]


def minimum_spanning_tree(
    n: int | Graph, edges: Sequence[Sequence[Any]] | None = None
) -> list[int]:
    """The indices of its edges (u, v, cost), cheapest first. O(n + m log m).

    A graph in several parts gets a forest, which has fewer than n - 1 edges. A
    `Graph` may stand for both arguments.

    Also known as: MST, Kruskal, Prim.

    >>> minimum_spanning_tree(3, [(0, 1, 5), (1, 2, 1), (0, 2, 2)])
    [1, 2]
    """
    if isinstance(n, list):
        raise TypeError("lists don't number their edges: give a Graph, or n and edges")
    if not isinstance(n, int):
        tails, heads, costs = n.tails, n.heads, n.costs or [1] * len(n.tails)
        n = len(n)
    elif edges is None:
        raise TypeError("give the edges after the number of vertices")
    else:
        tails, heads = [edge[0] for edge in edges], [edge[1] for edge in edges]
        costs = [edge[2] for edge in edges]
    parts = UnionFind(n)
    chosen = []
    for index in sorted_indices(costs):
        if parts.union(tails[index], heads[index]):
            chosen.append(index)
            if parts.count == 1:
                break
    return chosen
