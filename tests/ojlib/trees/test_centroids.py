from tests.ojlib.random_graphs import forms, path_cost, random_tree, tree_paths, weigh
from tests.ojlib.random_inputs import cases

from ojlib import CentroidTree


def test_against_removing_the_centroids_in_turn():
    for rng, n in cases(16, 5):
        edges = random_tree(rng, n)[rng.choice([0, 0, 1]) :]
        edges = rng.choice([edges, weigh(rng, edges)])
        paths = tree_paths(n, edges)
        centroids = CentroidTree(rng.choice(forms(n, edges)))
        assert sorted(centroids.order) == list(range(n))
        removed, owners, depths = set(), [-1] * n, [0] * n
        for centroid in centroids.order:
            assert centroids.parents[centroid] == owners[centroid]
            assert centroids.depths[centroid] == depths[centroid]
            ways = [paths.get((centroid, v), []) for v in range(n)]
            piece = [way[-1] for way in ways if len(way) > 1 and not removed & set(way)]
            branches = centroids.branches(centroid)
            assert sorted(v for vertices, _ in branches for v in vertices) == piece
            for vertices, distances in branches:
                assert 2 * len(vertices) <= len(piece) + 1
                assert {ways[v][1] for v in vertices} == {vertices[0]}
                assert distances == [path_cost(edges, ways[v]) for v in vertices]
            for vertex in piece:
                owners[vertex] = centroid
                depths[vertex] += 1
            removed.add(centroid)
