from tests.ojlib.random_inputs import cases, raises

from ojlib import FunctionalGraph


def test_against_walking():
    for rng, n in cases(20, 5):
        successors = [rng.choice([rng.randrange(n), max(v - 1, 0)]) for v in range(n)]
        graph = FunctionalGraph(successors)
        for u in range(n):
            walk = [u]
            for _ in range(2 * n):
                walk.append(successors[walk[-1]])
            assert [graph.jump(u, steps) for steps in range(len(walk))] == walk
            for v in range(n):
                assert graph.distance(u, v) == (walk.index(v) if v in walk else -1)
            cycle = graph.cycles[graph.labels[u]]
            assert set(cycle) == set(walk[n:])
            assert [successors[v] for v in cycle] == cycle[1:] + cycle[:1]
            assert graph.depths[u] == min(walk.index(v) for v in cycle)
            assert graph.entries[u] == walk[graph.depths[u]]
        assert sorted(sum(graph.cycles, graph.order)) == list(range(n))
        for place, vertex in enumerate(graph.order):
            assert successors[vertex] not in graph.order[:place]


def test_bad_arguments_are_refused():
    raises(IndexError, FunctionalGraph, [1, 2])
    raises(ValueError, FunctionalGraph([0]).jump, 0, -1)
