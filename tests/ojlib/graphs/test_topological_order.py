from tests.ojlib.random_inputs import (
    LONG,
    adjacency,
    cases,
    long_path,
    random_edges,
    reachable,
)

from ojlib.graphs.topological_order import topological_order


def test_an_order_exists_just_when_no_cycle_does():
    for rng, n in cases(12, 20):
        edges, rank = random_edges(rng, n), rng.sample(range(n), n)
        for kept in (edges, [(u, v) for u, v in edges if rank[u] < rank[v]]):
            order, reach = topological_order(adjacency(n, kept)), reachable(n, kept)
            if any(u in reach[v] for u, v in kept):
                assert order is None
            else:
                assert sorted(order) == list(range(n))
                assert all(order.index(u) < order.index(v) for u, v in kept)


def test_a_long_path():
    assert topological_order(adjacency(LONG, long_path())) == list(range(LONG))
