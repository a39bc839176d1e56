"""Kahn's algorithm."""

from __future__ import annotations

from ojlib.graphs.arcs import AnyGraph, without_costs

__all__ = ["topological_order"]


def topological_order(graph: AnyGraph) -> list[int] | None:
    """The vertices with every edge leading forward; None if there is a cycle. O(n + m).

    Also known as: toposort, topological sort, Kahn, DAG order.

    >>> topological_order([[], [2], [0]]), topological_order([[0]])
    ([1, 2, 0], None)
    """
    graph = without_costs(graph)
    waiting = [0] * len(graph)
    for neighbours in graph:
        for neighbour in neighbours:
            waiting[neighbour] += 1
    # One sweep in the order of memory; `passed` is for those that get ready behind it.
    order = []
    passed: list[int] = []
    for sweep in range(len(graph)):
        vertex = -1 if waiting[sweep] else sweep
        while vertex >= 0:
            order.append(vertex)
            for neighbour in graph[vertex]:
                waiting[neighbour] = left = waiting[neighbour] - 1
                if not left and neighbour < sweep:
                    passed.append(neighbour)
            vertex = passed.pop() if passed else -1
    return order if len(order) == len(graph) else None
