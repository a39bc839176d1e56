from tests.ojlib.random_graphs import forms
from tests.ojlib.random_inputs import cases, random_edges, reachable

from ojlib import connected_components


def test_against_reachability():
    for rng, n in cases(10):
        edges = random_edges(rng, n)
        least = [min(part) for part in reachable(n, edges, both_ways=True)]
        firsts = sorted(set(least))
        for graph in forms(n, edges):
            labels = [firsts.index(vertex) for vertex in least]
            assert connected_components(graph) == (len(firsts), labels)
