"""Bridges, and the components that remain without them."""

from __future__ import annotations

from collections.abc import Sequence


def two_edge_components(
    n: int, edges: Sequence[tuple[int, int]]
) -> tuple[int, list[int]]:
    """The number of two-edge-connected components, and each vertex's label. O(n + m).

    Edges are undirected, and may be loops or parallel.

    >>> two_edge_components(3, [(0, 1), (1, 0), (1, 2)])
    (2, [1, 1, 0])
    """
    graph: list[list[int]] = [[] for _ in range(n)]
    for u, v in edges:
        graph[u].append(v)
        graph[v].append(u)
    # In depth-first order every edge joins a vertex to an ancestor. `rising` counts
    # the edges that go up from a vertex, less those that come up to it.
    parents, rising, seen = [-1] * n, [0] * n, [False] * n
    order = []
    stack = list(range(n))
    while stack:
        vertex = stack.pop()
        if not seen[vertex]:
            seen[vertex] = True
            order.append(vertex)
            for neighbour in graph[vertex]:
                if not seen[neighbour]:
                    parents[neighbour] = vertex
                    rising[neighbour] += 1
                    rising[vertex] -= 1
                    stack.append(neighbour)
    for vertex in reversed(order):
        if parents[vertex] >= 0:
            rising[parents[vertex]] += rising[vertex]
    labels = [0] * n
    count = 0
    for vertex in order:
        if rising[vertex] > 1:
            labels[vertex] = labels[parents[vertex]]
        else:
            labels[vertex] = count
            count += 1
    return count, labels


def bridges(n: int, edges: Sequence[tuple[int, int]]) -> list[int]:
    """The indices of the undirected edges that lie on no cycle. O(n + m).

    >>> bridges(3, [(0, 1), (1, 0), (1, 2)])
    [2]
    """
    labels = two_edge_components(n, edges)[1]
    return [index for index, (u, v) in enumerate(edges) if labels[u] != labels[v]]
