from itertools import product

from tests.ojlib.random_inputs import LONG, adjacency, cases, common_prefix, long_path

from ojlib.graphs.common_ancestor import LowestCommonAncestor


def test_every_pair_against_paths_from_the_root():
    for rng, n in cases(20, 6):
        names = rng.sample(range(n), n)
        lines = {name: [name] for name in names[:1]}
        for i in range(1, n):
            lines[names[i]] = lines[rng.choice(names[:i][-4:])] + [names[i]]
        edges = [(lines[name][-2], name) for name in names[1:]]
        for both_ways in (False, True):
            tree = LowestCommonAncestor(adjacency(n, edges, both_ways), *names[:1])
            assert tree.depths == [len(lines[v]) - 1 for v in range(n)]
            assert tree.parents == [[-1, *lines[v]][-2] for v in range(n)]
            for u, v in product(range(n), repeat=2):
                shared = common_prefix(lines[u], lines[v])
                assert tree.query(u, v) == lines[u][shared - 1]
                assert tree.distance(u, v) == len(lines[u] + lines[v]) - 2 * shared


def test_a_forest():
    forest = LowestCommonAncestor(adjacency(6, [(0, 1), (2, 3), (3, 4)], True), 1)
    pairs = [(0, 1), (3, 4), (0, 4), (5, 2), (5, 5)]
    assert [forest.query(*pair) for pair in pairs] == [1, 3, -1, -1, 5]
    assert [forest.distance(*pair) for pair in pairs] == [1, 1, -1, -1, 0]


def test_a_long_path():
    tree = LowestCommonAncestor(adjacency(LONG, long_path(), True), 5)
    assert (tree.query(0, LONG - 1), tree.distance(0, LONG - 1)) == (5, LONG - 1)
