from itertools import combinations

from tests.ojlib.random_inputs import LONG, cases, long_path, random_edges, reachable

from ojlib.graphs.spanning_tree import minimum_spanning_tree


def test_against_every_forest():
    for rng, n in cases(6, 25):
        edges = [(u, v, rng.randint(-3, 3)) for u, v in random_edges(rng, n)[:9]]
        parts = reachable(n, edges, both_ways=True)
        size = n - len(set(map(frozenset, parts)))
        forests = {
            chosen: sum(edges[i][2] for i in chosen)
            for chosen in combinations(range(len(edges)), size)
            if reachable(n, [edges[i] for i in chosen], both_ways=True) == parts
        }
        found = tuple(sorted(minimum_spanning_tree(n, edges)))
        assert forests[found] == min(forests.values())


def test_a_long_path():
    assert minimum_spanning_tree(LONG, long_path(1)) == list(range(LONG - 1))
