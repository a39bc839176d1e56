"""Shortest paths, on a heap of integers that each pack a distance and a vertex."""

from __future__ import annotations

from heapq import heappop, heappush

from ojlib.graphs.arcs import AnyGraph, with_costs
from ojlib.graphs.paths import start_search

__all__ = ["dijkstra"]


def dijkstra(graph: AnyGraph, *sources: int) -> tuple[list[int], list[int]]:
    """Distances from the nearest source, and parents for `path_to`. O(n + m log m).

    `graph[u]` lists (neighbour, cost), with integer costs >= 0. An unreached vertex
    has -1 in both lists.

    Also known as: single-source shortest paths, SSSP.

    >>> dijkstra([[(1, 9), (2, 2)], [], [(1, 3)], []], 0)
    ([0, 5, 2, -1], [0, 2, 0, -1])
    """
    graph = with_costs(graph)
    distances, parents = start_search(len(graph), sources)
    shift = len(graph).bit_length()
    mask = (1 << shift) - 1
    heap = sorted(sources)
    while heap:
        entry = heappop(heap)
        vertex = entry & mask
        distance = distances[vertex]
        if entry >> shift == distance:
            for neighbour, cost in graph[vertex]:
                known = distances[neighbour]
                if known < 0 or distance + cost < known:
                    if cost < 0:
                        raise ValueError(
                            f"dijkstra can't take the negative cost {cost}"
                        )
                    distances[neighbour] = known = distance + cost
                    parents[neighbour] = vertex
                    heappush(heap, known << shift | neighbour)
    return distances, parents
