from math import inf

from tests.ojlib.random_graphs import forms, weigh
from tests.ojlib.random_inputs import cases, random_edges

from ojlib import bellman_ford, floyd_warshall


def test_against_a_search_from_each_vertex():
    for rng, n in cases(9, 20):
        edges = weigh(rng, random_edges(rng, n), rng.choice([-9, -2, 0]), 9)
        for graph in forms(n, edges, directed=True):
            expected = [bellman_ford(graph, source)[0] for source in range(n)]
            assert floyd_warshall(graph) == expected


def test_costs_that_are_missing_fractions_or_infinite():
    assert floyd_warshall([[1], []]) == [[0, 1], [inf, 0]]
    assert floyd_warshall([[(1, 0.25)], [(0, inf)]]) == [[0, 0.25], [inf, 0]]
