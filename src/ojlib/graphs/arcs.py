"""The flat form of a graph, and the views through which helpers read either form."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Union


class Arcs:
    """The arcs that leave u are those numbered from offsets[u] up to offsets[u + 1].

    An undirected edge is two arcs. `arc_costs` is None when there are no costs.
    """

    # For a tree that was given as a lower parent for each vertex from 1 on: those.
    lower_parents: list[int] | None = None

    def __init__(
        self, offsets: list[int], neighbours: list[int], arc_costs: list[Any] | None
    ) -> None:
        self.offsets = offsets
        self.neighbours = neighbours
        self.arc_costs = arc_costs

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __iter__(self) -> Iterator[list[Any]]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, vertex: int) -> list[Any]:
        if vertex < 0:
            vertex = range(len(self))[vertex]
        start, stop = self.offsets[vertex], self.offsets[vertex + 1]
        if self.arc_costs is None:
            return self.neighbours[start:stop]
        return list(zip(self.neighbours[start:stop], self.arc_costs[start:stop]))


# A `Graph`, or for each vertex a list of neighbours or of pairs (neighbour, cost).
AnyGraph = Union[Arcs, "Sequence[Iterable[Any]]"]


def as_arcs(graph: AnyGraph) -> Arcs:
    """The graph in flat form, with every vertex's neighbours in their order."""
    if isinstance(graph, Arcs):
        return graph
    offsets = [0]
    entries: list[Any] = []
    for vertex in range(len(graph)):
        entries += graph[vertex]
        offsets.append(len(entries))
    if entries and isinstance(entries[0], (tuple, list)):
        return Arcs(offsets, [v for v, _ in entries], [cost for _, cost in entries])
    return Arcs(offsets, entries, None)


def costs_or_ones(arcs: Arcs) -> list[Any]:
    """Each arc's cost, which is 1 in a graph without costs."""
    return arcs.arc_costs or [1] * len(arcs.neighbours)


def without_costs(graph: AnyGraph) -> AnyGraph:
    """The graph in a form that gives bare neighbours."""
    if isinstance(graph, Arcs):
        return Arcs(graph.offsets, graph.neighbours, None)
    if isinstance(_first_entry(graph), (tuple, list)):
        return [[neighbour for neighbour, _ in row] for row in graph]
    return graph


def with_costs(graph: AnyGraph) -> AnyGraph:
    """The graph in a form that gives pairs (neighbour, cost)."""
    if isinstance(graph, Arcs):
        return Arcs(graph.offsets, graph.neighbours, costs_or_ones(graph))
    if isinstance(_first_entry(graph), int):
        return [[(neighbour, 1) for neighbour in row] for row in graph]
    return graph


def _first_entry(graph: AnyGraph) -> Any:
    """None unless it is a list of collections: other rows may be made on demand."""
    if isinstance(graph, list):
        for row in graph:
            if row and isinstance(row, (list, tuple, set)):
                return next(iter(row))
    return None
