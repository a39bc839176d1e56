from tests.ojlib.random_inputs import LONG, cases, long_path, random_edges, reachable

from ojlib.graphs.bridges import bridges, two_edge_components


def test_against_removing_each_edge():
    for rng, n in cases(11, 25):
        edges = random_edges(rng, n)
        expected = [
            i
            for i, (u, v) in enumerate(edges)
            if v not in reachable(n, edges[:i] + edges[i + 1 :], both_ways=True)[u]
        ]
        assert bridges(n, edges) == expected
        rest = [edge for i, edge in enumerate(edges) if i not in expected]
        count, labels = two_edge_components(n, edges)
        assert set(labels) == set(range(count))
        together = [{v for v in range(n) if labels[v] == label} for label in labels]
        assert together == reachable(n, rest, both_ways=True)


def test_a_long_path_and_cycle():
    assert len(bridges(LONG, long_path())) == LONG - 1
    assert bridges(LONG, [*long_path(), (0, LONG - 1)]) == []
