"""Races of matchings and flows."""

from atcoder.maxflow import MFGraph
from atcoder.mincostflow import MCFGraph
from pyrival.graphs.dinic import Dinic
from pyrival.graphs.hopcroft_karp import hopcroft_karp
from tests.benchmarks.ojlib_races.race import Race, integers

from ojlib.graphs.assignment import min_cost_assignment
from ojlib.graphs.bipartite_matching import bipartite_matching
from ojlib.graphs.max_flow import MaxFlow
from ojlib.graphs.min_cost_flow import MinCostFlow


def filled(network, edges):
    for edge in edges:
        network.add_edge(*edge)
    return network


class Matching(Race):
    helpers = "bipartite_matching"
    shapes = ("50k a side, 150k random edges", "50k a side, near neighbours")

    def make(self, rng, shape):
        n = 50_000
        reach = [n, 20][shape]
        return ([[(u + d) % n for d in integers(rng, 3, reach)] for u in range(n)],)

    def ojlib(self, graph):
        return bipartite_matching(graph, len(graph)).count(-1)

    def pyrival(self, graph):
        return hopcroft_karp(graph, len(graph), len(graph))[0].count(-1)


class Flow(Race):
    helpers = "MaxFlow"
    shapes = ("30 layers of 100, 15k edges", "matching of 5k a side")

    def make(self, rng, shape):
        layers, width, degree, top = [(30, 100, 5, 10**6), (2, 5000, 3, 1)][shape]
        n = 2 + layers * width
        edges = [(0, 2 + v, top) for v in range(width)]
        edges += [(n - 1 - v, 1, top) for v in range(width)]
        for u in range(n - 2 - width):
            ahead = 2 + (u // width + 1) * width
            for v in integers(rng, degree, width):
                edges.append((2 + u, ahead + v, rng.randint(1, top)))
        return n, edges

    def ojlib(self, n, edges):
        return filled(MaxFlow(n), edges).send(0, 1)

    def pyrival(self, n, edges):
        return filled(Dinic(n), edges).calc(0, 1)

    def acl(self, n, edges):
        return filled(MFGraph(n), edges).flow(0, 1)


class CheapestFlow(Race):
    helpers = "MinCostFlow"
    shapes = ("1k vertices, 10k random edges", "assignment of 100 a side")

    def make(self, rng, shape):
        n, count = [(1000, 50), (202, 100)][shape]
        firsts, lasts = range(2, 2 + count), range(n - count, n)
        top = [20, 1][shape]
        edges = [(0, v, top, 0) for v in firsts] + [(v, 1, top, 0) for v in lasts]
        if shape:
            pairs = [(u, v) for u in firsts for v in lasts]
        else:
            pairs = [rng.sample(range(2, n), 2) for _ in range(10_000)]
        return n, edges + [
            (*p, rng.randint(1, top), rng.randrange(1000)) for p in pairs
        ]

    def ojlib(self, n, edges):
        return filled(MinCostFlow(n), edges).send(0, 1)

    def acl(self, n, edges):
        return filled(MCFGraph(n), edges).flow(0, 1)


class Assignment(Race):
    helpers = "min_cost_assignment"
    shapes = ("500 by 500, random", "150 by 150, cost i * j")

    def make(self, rng, shape):
        if shape:
            return ([[i * j for j in range(150)] for i in range(150)],)
        return ([integers(rng, 500) for _ in range(500)],)

    def ojlib(self, costs):
        return min_cost_assignment(costs)
