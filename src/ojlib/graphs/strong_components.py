"""Strongly connected components, by Tarjan's algorithm."""

from __future__ import annotations

from ojlib.graphs.arcs import AnyGraph, without_costs

__all__ = ["strong_components"]


def strong_components(graph: AnyGraph) -> tuple[int, list[int]]:
    """Their number, and each vertex's label. No edge leads to a lower one. O(n + m).

    Also known as: SCC, strongly connected components, Tarjan, Kosaraju.

    >>> strong_components([[1], [0], [1]])
    (2, [1, 1, 0])
    """
    graph = without_costs(graph)
    n = len(graph)
    # 0 if unseen; then the least place on `unassigned`, from 1, that it is known to
    # reach; at last its component's label, which counts down from 2n.
    marks = [0] * n
    label = 2 * n
    unassigned = []
    # The vertices to enter, each above the ~vertex to leave after them.
    stack = list(range(n))
    while stack:
        vertex = stack.pop()
        if vertex >= 0:
            if marks[vertex]:
                continue
            unassigned.append(vertex)
            marks[vertex] = low = place = len(unassigned)
            is_leaf = True
            for neighbour in graph[vertex]:
                mark = marks[neighbour]
                if not mark:
                    if is_leaf:
                        stack.append(~vertex)
                        is_leaf = False
                    stack.append(neighbour)
                elif mark < low:
                    low = mark
            if not is_leaf:
                continue
        else:
            vertex = ~vertex
            low = place = marks[vertex]
            for neighbour in graph[vertex]:
                if marks[neighbour] < low:
                    low = marks[neighbour]
        if low < place:
            marks[vertex] = low
        else:
            member = -1
            while member != vertex:
                member = unassigned.pop()
                marks[member] = label
            label -= 1
    lowest = label + 1
    return 2 * n - label, [mark - lowest for mark in marks]
