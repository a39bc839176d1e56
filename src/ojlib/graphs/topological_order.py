"""Kahn's algorithm."""

from __future__ import annotations

from collections.abc import Iterable, Sequence


def topological_order(graph: Sequence[Iterable[int]]) -> list[int] | None:
    """The vertices with every edge leading forward; None if there is a cycle. O(n + m).

    >>> topological_order([[], [2], [0]]), topological_order([[0]])
    ([1, 2, 0], None)
    """
    waiting = [0] * len(graph)
    for neighbours in graph:
        for neighbour in neighbours:
            waiting[neighbour] += 1
    order = [vertex for vertex in range(len(graph)) if not waiting[vertex]]
    for vertex in order:
        for neighbour in graph[vertex]:
            waiting[neighbour] = left = waiting[neighbour] - 1
            if not left:
                order.append(neighbour)
    return order if len(order) == len(graph) else None
