"""Trees and graphs as lists of edges, with the vertices numbered from `first`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import isqrt
from random import Random

from ojpack.generators.formatting import Rows
from ojpack.generators.sequences import integers, permutation, shuffled

_SHAPES = ("random", "path", "star", "caterpillar")
# Random trees come up most, since they vary most. A choice shrinks towards the first.
_MIX = ("random", "random", *_SHAPES)


def parents(
    rng: Random, n: int, shape: str | None = None, *, first: int = 1
) -> list[int]:
    """The parent of each vertex but the first, which is always an earlier vertex.

    `shape` is "random", "path", "star" or "caterpillar"; by default, any of them.
    """
    if n < 1:
        raise ValueError(f"a tree has at least 1 vertex, not {n}")
    if shape is not None and shape not in _SHAPES:
        raise ValueError(f"the shapes are {', '.join(_SHAPES)}, not {shape!r}")
    shape = shape or rng.choice(_MIX)
    if shape == "random":
        return [first + rng.randrange(vertex) for vertex in range(1, n)]
    # The others are a path, with the remaining vertices as leaves on it.
    spine = {"path": n, "star": 1, "caterpillar": (n + 1) // 2}[shape]
    leaves = [first + rng.randrange(spine) for _ in range(n - spine)]
    return [*range(first, first + spine - 1), *leaves]


def tree(
    rng: Random, n: int, shape: str | None = None, *, first: int = 1
) -> list[tuple[int, int]]:
    """The `n - 1` edges of a tree, whose numbering and order give nothing away."""
    edges = zip(parents(rng, n, shape, first=0), range(1, n))
    return _disguised(rng, n, _turned(rng, edges), first)


def connected_graph(
    rng: Random, n: int, m: int | None = None, *, first: int = 1
) -> list[tuple[int, int]]:
    """`m` undirected edges, with no loop and no repeat; by default, up to `3 * n`."""
    spanning = list(zip(parents(rng, n, first=0), range(1, n)))
    m = _edge_count(rng, n, m, n - 1)
    # For each vertex, the others leave out one earlier vertex: its parent.
    others = [
        (low + (low >= spanning[high][0]), high + 1)
        for low, high in _pairs(rng, n - 1, m - (n - 1))
    ]
    return _disguised(rng, n, _turned(rng, spanning + others), first)


def dag(
    rng: Random, n: int, m: int | None = None, *, first: int = 1
) -> list[tuple[int, int]]:
    """`m` directed edges, with no cycle and no repeat; by default, up to `3 * n`."""
    return _disguised(rng, n, _pairs(rng, n, _edge_count(rng, n, m, 0)), first)


def weighted(
    rng: Random, edges: Iterable[Sequence[int]], low: int, high: int
) -> list[tuple[int, ...]]:
    """Each edge with a weight from `low` to `high` after its ends."""
    return Rows([(*edge, rng.randint(low, high)) for edge in edges])


def _edge_count(rng: Random, n: int, m: int | None, least: int) -> int:
    most = n * (n - 1) // 2
    if m is None:
        return rng.randint(least, min(most, 3 * n))
    if not least <= m <= most:
        raise ValueError(f"{n} vertices take from {least} to {most} edges, not {m}")
    return m


def _pairs(rng: Random, n: int, count: int) -> list[tuple[int, int]]:
    """Distinct pairs `low < high < n`, drawn by rank: (0, 1), (0, 2), (1, 2), ..."""
    pairs = []
    for rank in integers(rng, count, 0, n * (n - 1) // 2 - 1, distinct=True):
        high = (1 + isqrt(1 + 8 * rank)) // 2
        pairs.append((rank - high * (high - 1) // 2, high))
    return pairs


def _turned(rng: Random, edges: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    return [(v, u) if rng.randrange(2) else (u, v) for u, v in edges]


def _disguised(
    rng: Random, n: int, edges: list[tuple[int, int]], first: int
) -> list[tuple[int, int]]:
    names = permutation(rng, n, first=first)
    return Rows(shuffled(rng, [(names[u], names[v]) for u, v in edges]))
