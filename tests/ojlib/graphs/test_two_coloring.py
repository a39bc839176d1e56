from itertools import product

from tests.ojlib.random_graphs import forms
from tests.ojlib.random_inputs import cases, random_edges

from ojlib import two_coloring


def test_against_the_first_of_all_colorings():
    for rng, n in cases(7, 20):
        edges = [(u, v) for u, v in random_edges(rng, n) if u != v or u == 0]
        every = map(list, product((0, 1), repeat=n))
        proper = (c for c in every if all(c[u] != c[v] for u, v in edges))
        expected = next(proper, None)
        for graph in forms(n, edges):
            assert two_coloring(graph) == expected
