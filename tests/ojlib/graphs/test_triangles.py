from itertools import combinations

from tests.ojlib.random_graphs import forms
from tests.ojlib.random_inputs import cases, random_edges

from ojlib import triangles


def test_against_every_three_vertices():
    for rng, n in cases(9):
        lists, flat = forms(n, random_edges(rng, n))
        expected = [
            list(three)
            for three in combinations(range(n), 3)
            if all(v in lists[u] for u, v in combinations(three, 2))
        ]
        for graph in lists, flat:
            found = [sorted([u, v, w]) for u, v, ws in triangles(graph) for w in ws]
            assert sorted(found) == expected
