"""A graph in a few flat lists, which is quicker and smaller than a list a vertex."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from ojlib.graphs.arcs import AnyGraph, Arcs, as_arcs

__all__ = ["Graph"]


class Graph(Arcs):
    """A fixed graph on n vertices, for every graph and tree helper. O(n + m) to build.

    `edges` holds `(u, v)` or `(u, v, cost)`. `graph[u]` is a new list of u's neighbours
    or of pairs `(neighbour, cost)`, in the order of the edges. Edge i goes from
    `tails[i]` to `heads[i]`, and costs `costs[i]`. A helper that needs no costs ignores
    them, and one that needs them takes 1 where there are none.

    Also known as: adjacency list, CSR, compressed sparse row.

    >>> graph = Graph(3, [(0, 1), (2, 0)])
    >>> len(graph), graph[0], graph.degree(2)
    (3, [1, 2], 1)
    >>> list(Graph(2, [(0, 1, 7)], directed=True).reversed())
    [[], [(0, 7)]]
    """

    def __init__(
        self, n: int, edges: Iterable[Sequence[Any]], *, directed: bool = False
    ) -> None:
        tails, heads, costs = [], [], []
        for edge in edges:
            tails.append(edge[0])
            heads.append(edge[1])
            if len(edge) > 2:
                costs.append(edge[2])
        self._link(n, tails, heads, costs or None, directed)

    @staticmethod
    def from_columns(
        n: int,
        tails: list[int],
        heads: list[int],
        costs: list[Any] | None = None,
        *,
        directed: bool = False,
    ) -> Graph:
        """The graph with an edge from each tail to its head. It keeps the lists."""
        graph = Graph(0, ())
        graph._link(n, tails, heads, costs, directed)
        return graph

    @staticmethod
    def from_parents(parents: Sequence[int]) -> Graph:
        """The undirected tree or forest in which a root's parent is -1 or itself."""
        children = [v for v in range(len(parents)) if -1 != parents[v] != v]
        above = [parents[child] for child in children]
        return Graph.from_columns(len(parents), above, children)

    def degree(self, vertex: int) -> int:
        """`len(graph[vertex])`, in O(1)."""
        return self.offsets[vertex + 1] - self.offsets[vertex]

    def edges(self) -> list[tuple[Any, ...]]:
        """Each `(u, v)` or `(u, v, cost)`, in the order given."""
        if self.costs is None:
            return list(zip(self.tails, self.heads))
        return list(zip(self.tails, self.heads, self.costs))

    def reversed(self) -> Graph:
        """The graph with every edge turned round."""
        return Graph.from_columns(
            len(self), self.heads, self.tails, self.costs, directed=self.directed
        )

    def _link(
        self,
        n: int,
        tails: list[int],
        heads: list[int],
        costs: list[Any] | None,
        directed: bool,
    ) -> None:
        if len(heads) != len(tails) or costs is not None and len(costs) != len(tails):
            raise ValueError("every edge needs two ends, and all or none a cost")
        self.tails, self.heads, self.costs = tails, heads, costs
        self.directed = directed
        # A counting sort, which moves each offset from its vertex's stop to its start.
        self.offsets = offsets = [0] * (n + 1)
        for edge in range(len(tails)):
            u, v = tails[edge], heads[edge]
            if not (0 <= u < n and 0 <= v < n):
                raise IndexError(f"the edge ({u}, {v}) has an end outside [0, {n})")
            offsets[u] += 1
            if not directed:
                offsets[v] += 1
        for vertex in range(n):
            offsets[vertex + 1] += offsets[vertex]
        self.arc_costs = None
        if costs is not None:
            self.arc_costs = _by_arc(self, offsets[:], costs, costs)
        self.neighbours = _by_arc(self, offsets, heads, tails)
        if len(tails) == n - 1:
            if all(tails[v - 1] < v == heads[v - 1] for v in range(1, n)):
                self.lower_parents = tails


def _by_arc(
    graph: Graph, stops: list[int], forward: Sequence[Any], backward: Sequence[Any]
) -> list[Any]:
    """For each arc, its edge's item of `forward`, or of `backward` for a way back."""
    tails, heads, directed = graph.tails, graph.heads, graph.directed
    items = [forward[0]] * stops[-1] if tails else []
    for edge in range(len(tails) - 1, -1, -1):
        if not directed:
            stops[heads[edge]] = arc = stops[heads[edge]] - 1
            items[arc] = backward[edge]
        stops[tails[edge]] = arc = stops[tails[edge]] - 1
        items[arc] = forward[edge]
    return items


def arc_edges(graph: Graph) -> list[int]:
    """For each arc, the index of its edge."""
    indices = range(len(graph.tails))
    return _by_arc(graph, graph.offsets[1:], indices, indices)


def as_graph(graph: AnyGraph, directed: bool) -> Graph:
    """A `Graph` as it is; lists with their edges numbered as they first appear."""
    if isinstance(graph, Graph):
        return graph
    arcs = as_arcs(graph)
    tails, heads = [], []
    for u in range(len(arcs)):
        loops = 0  # An undirected loop is listed twice.
        for v in arcs.neighbours[arcs.offsets[u] : arcs.offsets[u + 1]]:
            loops += u == v
            if directed or u < v or u == v and loops & 1:
                tails.append(u)
                heads.append(v)
    return Graph.from_columns(len(arcs), tails, heads, directed=directed)
