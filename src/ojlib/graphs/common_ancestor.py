"""Lowest common ancestors, by jumping along heavy paths."""

from __future__ import annotations

from collections.abc import Iterable, Sequence


class LowestCommonAncestor:
    """O(n) time and memory to build, O(log n) a query.

    `tree[u]` lists u's neighbours, or only its children. In an undirected forest, each
    tree without `root` hangs from its least vertex. `parents` (-1 for a root) and
    `depths` are lists.

    >>> ancestors = LowestCommonAncestor([[1, 2], [3], [], []])
    >>> ancestors.query(3, 2), ancestors.distance(3, 2)
    (0, 3)
    """

    def __init__(self, tree: Sequence[Iterable[int]], root: int = 0) -> None:
        n = len(tree)
        self.parents = parents = [-1] * n
        self.depths = depths = [-1] * n
        order: list[int] = []
        for top in [root, *range(n)] if n else []:
            if depths[top] < 0:
                depths[top] = 0
                queue = [top]
                for vertex in queue:
                    depth = depths[vertex] + 1
                    for child in tree[vertex]:
                        if depths[child] < 0:
                            depths[child] = depth
                            parents[child] = vertex
                            queue.append(child)
                order += queue
                if len(order) == n:
                    break
        # The extra slot, at index -1, stands above all the roots.
        sizes, largest, heavy_child = [1] * (n + 1), [0] * (n + 1), [-1] * (n + 1)
        for vertex in reversed(order):
            parent, size = parents[vertex], sizes[vertex]
            sizes[parent] += size
            if size > largest[parent]:
                largest[parent] = size
                heavy_child[parent] = vertex
        # The child with the largest subtree continues its parent's path.
        # Paths are numbered from the top down, and `exits` holds the vertex above each.
        self._paths = paths = [0] * (n + 1)
        self._exits = exits = [-1]
        for vertex in order:
            parent = parents[vertex]
            if parent >= 0 and heavy_child[parent] == vertex:
                paths[vertex] = paths[parent]
            else:
                paths[vertex] = len(exits)
                exits.append(parent)

    def query(self, u: int, v: int) -> int:
        """The deepest vertex at or above both; -1 if they are in different trees."""
        paths, exits = self._paths, self._exits
        u_path, v_path = paths[u], paths[v]
        while u_path != v_path:
            if u_path > v_path:
                u = exits[u_path]
                u_path = paths[u]
            else:
                v = exits[v_path]
                v_path = paths[v]
        return u if self.depths[u] < self.depths[v] else v

    def distance(self, u: int, v: int) -> int:
        """The number of edges between them; -1 if they are in different trees."""
        top, depths = self.query(u, v), self.depths
        return -1 if top < 0 else depths[u] + depths[v] - 2 * depths[top]
