from tests.ojlib.random_inputs import (
    LONG,
    adjacency,
    cases,
    check_search,
    long_path,
    raises,
    random_edges,
)

from ojlib.graphs.dijkstra import dijkstra


def test_against_relaxing_every_edge():
    for rng, n in cases(17, 20):
        top = rng.choice([1, 9, 10**20])
        edges = [(u, v, rng.randint(0, top)) for u, v in random_edges(rng, n)]
        sources = rng.choices(range(n), k=min(n, rng.randint(1, 2)))
        check_search(dijkstra(adjacency(n, edges), *sources), n, edges, sources)


def test_a_long_path():
    distances, _ = dijkstra(adjacency(LONG, long_path(10**9)), 0)
    assert distances[-1] == (LONG - 1) * 10**9


def test_a_negative_cost_is_refused():
    raises(ValueError, dijkstra, [[(1, 1)], [(0, -2)]], 0)
