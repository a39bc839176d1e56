from tests.ojlib.random_graphs import forms, path_cost, random_tree, tree_paths, weigh
from tests.ojlib.random_inputs import cases, raises

from ojlib import Graph, HeavyPaths, RootedTree


def test_against_the_paths_from_the_root():
    for rng, n in cases(12, 5):
        edges = random_tree(rng, n)[rng.choice([0, 0, 2]) :]
        edges = rng.choice([edges, weigh(rng, edges)])
        root, paths = rng.randrange(n or 1), tree_paths(n, edges)
        tops = [min(u for u in range(n) if (u, v) in paths) for v in range(n)]
        down = [paths.get((root, v)) or paths[tops[v], v] for v in range(n)]
        for graph, kind in zip(
            forms(n, edges) * 2, [RootedTree] * 2 + [HeavyPaths] * 2
        ):
            tree = kind(graph, root)
            assert len(tree) == n and sorted(tree.order) == list(range(n))
            assert tree.parents == [[-1, *path][-2] for path in down]
            assert tree.depths == [len(path) - 1 for path in down]
            assert tree.root_distances() == [path_cost(edges, path) for path in down]
            assert tree.parent_costs() == [path_cost(edges, p[-2:]) for p in down]
            for u in range(n):
                below = [v for v in range(n) if u in down[v]]
                tour = tree.order[tree.starts[u] : tree.stops[u]]
                assert tour[0] == u and sorted(tour) == below
                assert tree.sizes[u] == len(below)
                assert [v for v in range(n) if tree.is_ancestor(u, v)] == below
                assert tree.children(u) == [v for v in tour if tree.parents[v] == u]
                ancestors = [
                    tree.kth_ancestor(u, k) for k in range(-1, len(down[u]) + 1)
                ]
                assert ancestors == [-1, *reversed(down[u]), -1]


def test_the_tour_takes_children_as_they_are_listed():
    assert RootedTree([[3, 1], [4, 2], [], [], []]).order == [0, 3, 1, 4, 2]


def test_a_tree_deeper_than_the_recursion_limit():
    tree = RootedTree(Graph.from_parents(range(-1, 4999)))
    assert tree.depths == list(range(5000)) and tree.kth_ancestor(4999, 4998) == 1


def test_a_root_outside_the_tree_is_refused():
    raises(IndexError, RootedTree, [[]], 1)


def test_a_list_of_lower_parents_gives_the_same_tree_as_lists_do():
    for rng, n in cases(10, 4):
        graph = Graph.from_parents([rng.randrange(v or 1) for v in range(n)])
        for root in {0, n // 2}:
            for kind in RootedTree, HeavyPaths:
                flat, listed = kind(graph, root), kind(list(graph), root)
                assert (flat.order, flat.parents) == (listed.order, listed.parents)
