"""A cycle, as an edge back to the path of a depth-first search."""

from __future__ import annotations

from ojlib.graphs.arcs import AnyGraph
from ojlib.graphs.graph import arc_edges, as_graph

__all__ = ["find_cycle"]


def find_cycle(
    graph: AnyGraph, *, directed: bool = True
) -> tuple[list[int], list[int]] | None:
    """The vertices and the edges' indices of a simple cycle, or None. O(n + m).

    The i-th edge leaves the i-th vertex. A loop is a cycle, and so are two parallel
    undirected edges. `directed` says how to read lists; a `Graph` knows for itself.

    Also known as: cycle detection.

    >>> find_cycle([[1], [2], [1]]), find_cycle([[1], [0]], directed=False)
    (([1, 2], [1, 2]), None)
    """
    graph = as_graph(graph, directed)
    offsets, neighbours, edges = graph.offsets, graph.neighbours, arc_edges(graph)
    unseen, on_path, left = 0, 1, 2
    states = [unseen] * len(graph)
    entered_by = [-1] * len(graph)
    next_arcs = offsets[:]
    for root in range(len(graph)):
        if states[root] != unseen:
            continue
        states[root] = on_path
        path = [root]
        while path:
            vertex = path[-1]
            arc = next_arcs[vertex]
            if arc == offsets[vertex + 1]:
                states[path.pop()] = left
                continue
            next_arcs[vertex] = arc + 1
            neighbour = neighbours[arc]
            if states[neighbour] == unseen:
                states[neighbour] = on_path
                entered_by[neighbour] = edges[arc]
                path.append(neighbour)
            elif states[neighbour] == on_path and edges[arc] != entered_by[vertex]:
                cycle = path[path.index(neighbour) :]
                return cycle, [entered_by[v] for v in cycle[1:]] + [edges[arc]]
    return None
