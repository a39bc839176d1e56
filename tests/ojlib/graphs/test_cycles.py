from tests.ojlib.random_graphs import check_walk, forms
from tests.ojlib.random_inputs import cases, random_edges, reachable

from ojlib import Graph, find_cycle


def test_against_a_way_back_over_the_other_edges():
    for rng, n in cases(8, 15):
        edges = [(u, v) for u, v in random_edges(rng, n) if u != v or u == 0]
        for directed in False, True:
            exists = any(
                u in reachable(n, edges[:i] + edges[i + 1 :], not directed)[v]
                for i, (u, v) in enumerate(edges)
            )
            lists, graph = forms(n, edges, directed)
            assert (find_cycle(lists, directed=directed) is not None) == exists
            assert (find_cycle(graph) is not None) == exists
            if exists:
                vertices, indices = find_cycle(graph)
                assert len(set(vertices)) == len(vertices)
                check_walk(edges, directed, vertices + vertices[:1], indices)


def test_a_cycle_longer_than_the_recursion_limit():
    graph = Graph(5000, [(v, (v + 1) % 5000) for v in range(5000)])
    assert find_cycle(graph) == (list(range(5000)), list(range(5000)))
