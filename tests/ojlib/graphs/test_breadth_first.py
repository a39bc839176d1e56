from tests.ojlib.random_inputs import (
    LONG,
    adjacency,
    cases,
    check_search,
    long_path,
    raises,
    random_edges,
)

from ojlib.graphs.breadth_first import bfs, zero_one_bfs
from ojlib.graphs.paths import path_to


def test_against_relaxing_every_edge():
    for rng, n in cases(14, 20):
        edges, sources = random_edges(rng, n), rng.choices(range(n), k=min(n, 2))
        unit = [(u, v, 1) for u, v in edges]
        check_search(bfs(adjacency(n, edges), *sources), n, unit, sources)
        mixed = [(u, v, rng.randint(0, 1)) for u, v in edges]
        check_search(zero_one_bfs(adjacency(n, mixed), *sources), n, mixed, sources)


def test_a_long_path():
    distances, parents = bfs(adjacency(LONG, long_path()), 0)
    assert distances == path_to(parents, LONG - 1) == list(range(LONG))
    assert zero_one_bfs(adjacency(LONG, long_path(0)), 0) == ([0] * LONG, parents)


def test_a_source_outside_the_graph():
    raises(IndexError, bfs, [[]], -1)
