"""Maximum matching, by the Hopcroft-Karp algorithm."""

from __future__ import annotations

from ojlib.graphs.arcs import AnyGraph, without_costs

__all__ = ["bipartite_matching"]


def bipartite_matching(graph: AnyGraph, right_count: int) -> list[int]:
    """Each left vertex's partner in a maximum matching, or -1. O(m sqrt(n)).

    `graph[u]` lists the right vertices, in [0, right_count), that left vertex u suits.

    Also known as: Hopcroft-Karp, Kuhn.

    >>> bipartite_matching([[0, 1], [0], [0]], 2)
    [1, 0, -1]
    """
    graph = without_costs(graph)
    n = len(graph)
    partners, owners = [-1] * n, [-1] * right_count
    free = []
    for left in range(n):
        for right in graph[left]:
            if owners[right] < 0:
                partners[left], owners[right] = right, left
                break
        else:
            free.append(left)
    while free:
        # Layering the whole graph lets one phase take longer paths too.
        depths = [-1] * n
        for left in free:
            depths[left] = 0
        queue = free[:]
        improvable = False
        for left in queue:
            depth = depths[left] + 1
            for right in graph[left]:
                owner = owners[right]
                if owner < 0:
                    improvable = True
                elif depths[owner] < 0:
                    depths[owner] = depth
                    queue.append(owner)
        if not improvable:
            break
        _augment(graph, free, depths, partners, owners)
        free = [left for left in free if partners[left] < 0]
    return partners


def _augment(
    graph: AnyGraph,
    free: list[int],
    depths: list[int],
    partners: list[int],
    owners: list[int],
) -> None:
    """Flip a maximal set of disjoint alternating paths that go down the layers."""
    callers = [-1] * len(graph)
    for root in free:
        stack = [root]
        while stack:
            left = stack.pop()
            depth = depths[left] + 1
            if not depth:
                continue
            depths[left] = -1
            for right in graph[left]:
                owner = owners[right]
                if owner < 0:
                    while left >= 0:
                        owners[right] = left
                        partners[left], right = right, partners[left]
                        left = callers[left]
                    stack.clear()
                    break
                if depths[owner] == depth:
                    callers[owner] = left
                    stack.append(owner)
