from tests.ojlib.random_inputs import cases

from ojlib.graphs.paths import path_to


def test_against_paths_built_forwards():
    for rng, n in cases(12):
        parents, paths = [], []
        for vertex in range(n):
            parent = rng.choice([-1, vertex, *(v for v in range(vertex) if paths[v])])
            parents.append(parent)
            before = paths[parent] if 0 <= parent < vertex else []
            paths.append([*before, vertex] if parent >= 0 else [])
        assert [path_to(parents, vertex) for vertex in range(n)] == paths
