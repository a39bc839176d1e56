from itertools import combinations

from tests.ojlib.random_graphs import forms
from tests.ojlib.random_inputs import cases, random_edges, reachable

from ojlib import articulation_points, biconnected_components


def test_against_removing_each_vertex():
    for rng, n in cases(9, 15):
        edges = random_edges(rng, n)
        whole = reachable(n, edges, True)
        cut = [reachable(n, [e for e in edges if x not in e], True) for x in range(n)]
        pairs = [(u, v) for u, v in combinations(range(n), 2) if v in whole[u]]
        splitters = {
            (u, v): {x for x in range(n) if x not in (u, v) and v not in cut[x][u]}
            for u, v in pairs
        }
        for graph in forms(n, edges):
            assert articulation_points(graph) == sorted(
                set().union(*splitters.values())
            )
            blocks = biconnected_components(graph)
            together = [p for block in blocks for p in combinations(sorted(block), 2)]
            assert sorted(together) == [p for p in pairs if not splitters[p]]
            lone = [[v] for v in range(n) if whole[v] == {v}]
            assert [block for block in blocks if len(block) == 1] == lone
