from tests.ojlib.random_graphs import forms, path_cost, random_tree, tree_paths, weigh
from tests.ojlib.random_inputs import cases

from ojlib import tree_diameter


def test_against_every_path():
    for rng, n in cases(10, 15):
        edges = random_tree(rng, n)[rng.choice([0, 0, 1]) :]
        edges = rng.choice([edges, weigh(rng, edges, 0), weigh(rng, edges, -9)])
        paths = list(tree_paths(n, edges).values()) or [[]]
        for tree in forms(n, edges):
            length, path = tree_diameter(tree)
            assert length == max(path_cost(edges, other) for other in paths)
            assert path in paths and path_cost(edges, path) == length
