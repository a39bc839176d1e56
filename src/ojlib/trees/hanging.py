"""The first step of every tree algorithm: hanging the tree from a root."""

from __future__ import annotations

from ojlib.graphs.arcs import Arcs


def hang(tree: Arcs, root: int) -> tuple[list[int], list[int]]:
    """An order with each vertex before its children, and the parents; -1 for a root.

    Siblings come as the tree lists them. In a forest, each tree without `root` hangs
    from its least vertex.
    """
    n, offsets, neighbours = len(tree), tree.offsets, tree.neighbours
    if n and not 0 <= root < n:
        raise IndexError(f"root {root} is outside [0, {n})")
    if root == 0 and tree.lower_parents is not None:
        # No search is needed, and later passes go through memory in its order.
        return list(range(n)), [-1] + tree.lower_parents
    unseen = -2
    order, parents = [0] * n, [unseen] * n
    count = next_root = 0
    for place in range(n):
        if place == count:
            while parents[root] != unseen:
                root = next_root
                next_root += 1
            order[count], parents[root] = root, -1
            count += 1
        vertex = order[place]
        for arc in range(offsets[vertex], offsets[vertex + 1]):
            child = neighbours[arc]
            if parents[child] == unseen:
                order[count], parents[child] = child, vertex
                count += 1
    return order, parents


def subtree_sizes(order: list[int], parents: list[int]) -> list[int]:
    """The number of vertices at or below each. `order` has parents first."""
    sizes = [1] * len(order)
    for vertex in reversed(order):
        if parents[vertex] >= 0:
            sizes[parents[vertex]] += sizes[vertex]
    return sizes


def heavy_children(parents: list[int], sizes: list[int]) -> list[int]:
    """Each vertex's child with the largest subtree; -1 for a leaf."""
    heavy, largest = [-1] * len(parents), [0] * len(parents)
    for vertex, parent in enumerate(parents):
        if parent >= 0 and sizes[vertex] > largest[parent]:
            heavy[parent], largest[parent] = vertex, sizes[vertex]
    return heavy
