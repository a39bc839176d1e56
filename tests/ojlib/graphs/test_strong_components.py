from tests.ojlib.random_inputs import (
    LONG,
    adjacency,
    cases,
    long_path,
    random_edges,
    reachable,
)

from ojlib.graphs.strong_components import strong_components, strong_groups


def test_against_reachability():
    for rng, n in cases(16, 40):
        edges = random_edges(rng, n)
        count, labels = strong_components(adjacency(n, edges))
        reach = reachable(n, edges)
        assert set(labels) == set(range(count))
        assert all(labels[u] <= labels[v] for u, v in edges)
        groups = [[v for v in range(n) if labels[v] == label] for label in range(count)]
        assert list(map(sorted, strong_groups(adjacency(n, edges)))) == groups
        for u in range(n):
            together = {v for v in range(n) if labels[v] == labels[u]}
            assert together == {v for v in reach[u] if u in reach[v]}


def test_a_long_path_and_cycle():
    graph = adjacency(LONG, long_path())
    assert strong_components(graph) == (LONG, list(range(LONG)))
    graph[-1].append(0)
    assert strong_components(graph) == (1, [0] * LONG)
