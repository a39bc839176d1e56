from tests.ojlib.random_graphs import random_tree, tree_paths
from tests.ojlib.random_inputs import cases, raises

from ojlib import Graph, HeavyPaths


def test_against_every_path():
    for rng, n in cases(14, 4):
        edges = random_tree(rng, n)[rng.choice([0, 0, 1]) :]
        tree = HeavyPaths(Graph(n, edges), rng.randrange(n or 1))
        paths = tree_paths(n, edges)
        for u in range(n):
            top = tree.tops[u]
            assert tree.order[tree.starts[top] : tree.starts[u] + 1] == paths[top, u]
            for v in range(n):
                if (u, v) in paths:
                    check_path(tree, u, v, paths[u, v])
                else:
                    assert tree.lca(u, v) == tree.distance(u, v) == -1
                    assert tree.jump(u, v, 0) == -1
                    raises(ValueError, tree.path_ranges, u, v)


def check_path(tree, u, v, path):
    top = min(path, key=tree.depths.__getitem__)
    assert (tree.lca(u, v), tree.distance(u, v)) == (top, len(path) - 1)
    assert [tree.jump(u, v, k) for k in range(-1, len(path) + 1)] == [-1, *path, -1]
    for edges in False, True:
        rising, falling = tree.directed_ranges(u, v, edges=edges)
        walked = [w for start, stop in rising for w in tree.order[start:stop][::-1]]
        walked += [w for start, stop in falling for w in tree.order[start:stop]]
        assert walked == [w for w in path if w != top or not edges]
        assert tree.path_ranges(u, v, edges=edges) == rising + falling
        assert all(start < stop for start, stop in rising + falling)


def test_the_spine_of_a_caterpillar_is_one_range():
    legs = [(v, v + 50) for v in range(50)]
    tree = HeavyPaths(Graph(100, legs + [(v, v + 1) for v in range(49)]))
    assert tree.path_ranges(0, 49) == [(0, 50)]
