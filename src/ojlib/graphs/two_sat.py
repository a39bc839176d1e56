"""2-satisfiability, by the strong components of the implications."""

from __future__ import annotations

from collections.abc import Iterable

from ojlib.graphs.graph import Graph
from ojlib.graphs.strong_components import strong_components

__all__ = ["two_sat"]


def two_sat(n: int, clauses: Iterable[tuple[int, int]]) -> list[bool] | None:
    """Values for n variables that satisfy every clause, or None. O(n + m).

    A clause (a, b) means "a or b", where `i` is variable i and `~i` its negation.

    Also known as: 2-SAT.

    >>> two_sat(2, [(0, 1), (~0, ~0)]), two_sat(1, [(0, 0), (~0, ~0)])
    ([False, True], None)
    """
    # The negation ~i is vertex 2n + ~i, so that it indexes `labels` from the end.
    premises, conclusions = [], []
    for a, b in clauses:
        if not (-n <= a < n and -n <= b < n):
            raise IndexError(f"clause ({a}, {b}) has a variable outside [0, {n})")
        premises.append(~a % (2 * n))
        conclusions.append(b % (2 * n))
        premises.append(~b % (2 * n))
        conclusions.append(a % (2 * n))
    implications = Graph.from_columns(2 * n, premises, conclusions, directed=True)
    labels = strong_components(implications)[1]
    values = [False] * n
    for variable in range(n):
        if labels[variable] == labels[~variable]:
            return None
        values[variable] = labels[variable] > labels[~variable]
    return values
