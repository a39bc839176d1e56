from math import inf

from tests.ojlib.random_graphs import forms, weigh
from tests.ojlib.random_inputs import cases, random_edges

from ojlib import bellman_ford, negative_cycle, path_to


def by_relaxing(n, edges, sources):
    distances = [0 if vertex in sources else inf for vertex in range(n)]
    for turn in range(2 * n):
        for u, v, cost in edges:
            if distances[u] + cost < distances[v]:
                distances[v] = distances[u] + cost if turn < n else -inf
    return distances


def cost_of(edges, path):
    steps = zip(path, path[1:])
    return sum(min(c for u, v, c in edges if (u, v) == step) for step in steps)


def test_against_relaxing_every_edge():
    for rng, n in cases(9, 30):
        edges = weigh(rng, random_edges(rng, n), -4, 9)
        sources = rng.choices(range(n), k=min(n, rng.randint(1, 2)))
        for graph in forms(n, edges, directed=True):
            distances, parents = bellman_ford(graph, *sources)
            assert distances == by_relaxing(n, edges, sources)
            for vertex, distance in enumerate(distances):
                path = path_to(parents, vertex)
                assert bool(path) == (abs(distance) < inf)
                if path:
                    assert path[0] in sources and cost_of(edges, path) == distance
            cycle = negative_cycle(graph)
            assert (cycle is not None) == (-inf in by_relaxing(n, edges, range(n)))
            if cycle:
                assert len(set(cycle)) == len(cycle)
                assert cost_of(edges, cycle + cycle[:1]) < 0
