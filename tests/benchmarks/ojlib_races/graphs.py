"""Races of graph searches. Each library gets the graph in the form that it takes."""

from heapq import heappop, heappush
from itertools import permutations

from atcoder.scc import SCCGraph
from atcoder.twosat import TwoSAT
from pyrival.data_structures.TwoSat import TwoSat
from pyrival.graphs.bfs import layers
from pyrival.graphs.dijkstra import dijkstra as rival_dijkstra
from pyrival.graphs.floyd_warshall import floyd_warshall as rival_floyd_warshall
from pyrival.graphs.kruskal import kruskal
from pyrival.graphs.toposort import kahn, toposort
from tests.benchmarks.ojlib_races.race import Race, integers

from ojlib.graphs.breadth_first import bfs, zero_one_bfs
from ojlib.graphs.bridges import bridges
from ojlib.graphs.dijkstra import dijkstra
from ojlib.graphs.floyd_warshall import floyd_warshall
from ojlib.graphs.spanning_tree import minimum_spanning_tree
from ojlib.graphs.strong_components import strong_components
from ojlib.graphs.topological_order import topological_order
from ojlib.graphs.two_sat import two_sat

N = 100_000
RANDOM_OR_GRID = ("100k vertices, 400k random edges", "grid of 100k")


def random_pairs(rng, count, n=N):
    return list(zip(integers(rng, count, n), integers(rng, count, n)))


def random_or_grid(rng, shape):
    if not shape:
        return random_pairs(rng, 4 * N)
    across = [(v, v + 1) for v in range(N) if (v + 1) % 400]
    down = [(v, v + 400) for v in range(N - 400)]
    return [edge for u, v in across + down for edge in ((u, v), (v, u))]


def adjacency(edges, weigh=None, n=N):
    graph = [[] for _ in range(n)]
    for u, v in edges:
        graph[u].append((v, weigh()) if weigh else v)
    return graph


class BreadthFirst(Race):
    helpers = "bfs"
    shapes = RANDOM_OR_GRID

    def make(self, rng, shape):
        return (adjacency(random_or_grid(rng, shape)),)

    def ojlib(self, graph):
        return bfs(graph, 0)[0]

    def pyrival(self, graph):
        return layers(graph, 0)

    def from_pyrival(self, found, graph):
        distances = [-1] * len(graph)
        for distance, layer in enumerate(found):
            for vertex in layer:
                distances[vertex] = distance
        return distances

    def plain(self, graph):
        distances = [0] + [-1] * (len(graph) - 1)
        queue = [0]
        for u in queue:
            for v in graph[u]:
                if distances[v] < 0:
                    distances[v] = distances[u] + 1
                    queue.append(v)
        return distances


class ZeroOne(Race):
    helpers = "zero_one_bfs"
    shapes = RANDOM_OR_GRID

    def make(self, rng, shape):
        return (adjacency(random_or_grid(rng, shape), lambda: rng.randrange(2)),)

    def ojlib(self, graph):
        return zero_one_bfs(graph, 0)[0]


class Dijkstra(Race):
    helpers = "dijkstra path_to"
    shapes = RANDOM_OR_GRID

    def make(self, rng, shape):
        return (adjacency(random_or_grid(rng, shape), lambda: rng.randrange(10**9)),)

    def ojlib(self, graph):
        return dijkstra(graph, 0)[0]

    def pyrival(self, graph):
        return rival_dijkstra(len(graph), graph, 0)[0]

    def plain(self, graph):
        distances = [0] + [-1] * (len(graph) - 1)
        heap = [(0, 0)]
        while heap:
            distance, u = heappop(heap)
            if distance == distances[u]:
                for v, cost in graph[u]:
                    if distances[v] < 0 or distance + cost < distances[v]:
                        distances[v] = distance + cost
                        heappush(heap, (distance + cost, v))
        return distances

    def answer(self, distances, _):
        return [-1 if d == float("inf") else d for d in distances]


class Topological(Race):
    helpers = "topological_order"
    shapes = ("100k vertices, 400k random edges", "path of 300k")

    def make(self, rng, shape):
        if shape:
            return ([[v + 1] for v in range(3 * N - 1)] + [[]],)
        rank = integers(rng, N)
        pairs = random_pairs(rng, 8 * N)
        return (adjacency((u, v) for u, v in pairs if rank[u] < rank[v]),)

    def ojlib(self, graph):
        return topological_order(graph)

    def pyrival(self, graph):
        return kahn(graph)[0]

    def pyrival_other(self, graph):
        return toposort(graph)

    def answer(self, order, graph):
        place = {vertex: i for i, vertex in enumerate(order)}
        return len(order), all(place[u] < place[v] for u in order for v in graph[u])


class StrongComponents(Race):
    """PyRival 0.2.0 is left out: on [[2, 1], [], [1]] it joins vertices 0 and 2."""

    helpers = "strong_components group_by_label"
    shapes = ("100k vertices, 400k random edges", "100k vertices, 100k edges")

    def make(self, rng, shape):
        return (adjacency(random_pairs(rng, [4 * N, N][shape])),)

    def ojlib(self, graph):
        return strong_components(graph)[1]

    def for_acl(self, graph):
        copy = SCCGraph(len(graph))
        for u, neighbours in enumerate(graph):
            for v in neighbours:
                copy.add_edge(u, v)
        return (copy,)

    def acl(self, graph):
        return graph._internal.scc_ids()[1]

    def answer(self, labels, _):
        first = {}
        return [first.setdefault(label, v) for v, label in enumerate(labels)]


class Satisfiability(Race):
    helpers = "two_sat"
    shapes = ("100k variables, 80k clauses", "50k variables, 200k clauses")

    def make(self, rng, shape):
        n, count = [(N, 80_000), (N // 2, 2 * N)][shape]
        pairs = random_pairs(rng, count, 2 * n)
        # One literal of each clause is a plain variable, so the clauses can hold.
        return n, [(a % n if shape else a - n, b - n) for a, b in pairs]

    def ojlib(self, n, clauses):
        return two_sat(n, clauses)

    def pyrival(self, n, clauses):
        formula = TwoSat(n)
        for a, b in clauses:
            formula.either(a, b)
        return formula.solve()[1]

    def for_acl(self, n, clauses):
        return n, [(max(a, ~a), a >= 0, max(b, ~b), b >= 0) for a, b in clauses]

    def acl(self, n, clauses):
        formula = TwoSAT(n)
        for a, a_value, b, b_value in clauses:
            formula.add_clause(a, a_value, b, b_value)
        return formula.answer() if formula.satisfiable() else None

    def answer(self, values, _, clauses):
        truth = [*values, *(not value for value in reversed(values))]
        return all(truth[a] or truth[b] for a, b in clauses)


class Bridges(Race):
    helpers = "bridges two_edge_components"
    shapes = ("100k vertices, 150k random edges", "path of 100k")

    def make(self, rng, shape):
        path = [(v, v + 1) for v in range(N - 1)]
        return (path if shape else random_pairs(rng, 150_000),)

    def ojlib(self, edges):
        return bridges(N, edges)


class Spanning(Race):
    helpers = "minimum_spanning_tree"
    shapes = ("100k vertices, 200k edges", "1k vertices, 200k edges")

    def make(self, rng, shape):
        n = [N, 1000][shape]
        edges = [(u, v, rng.randrange(10**9)) for u, v in random_pairs(rng, 2 * N, n)]
        return n, edges, [list(column) for column in zip(*edges)]

    def ojlib(self, n, edges, _):
        return sum(edges[index][2] for index in minimum_spanning_tree(n, edges))

    def pyrival(self, n, _, columns):
        return kruskal(n, *columns)[0]


class AllPairs(Race):
    helpers = "floyd_warshall"
    shapes = ("150 vertices, all edges", "150 vertices, 300 edges")

    def make(self, rng, shape):
        n = 150
        pairs = rng.sample(list(permutations(range(n), 2)), [n * n - n, 2 * n][shape])
        return (adjacency(pairs, lambda: rng.randrange(10**9), n),)

    def ojlib(self, graph):
        return floyd_warshall(graph)

    def for_pyrival(self, graph):
        return len(graph), [(u, *arc) for u, arcs in enumerate(graph) for arc in arcs]

    def pyrival(self, n, edges):
        return rival_floyd_warshall(n, edges)[0]

    def plain(self, graph):
        n = len(graph)
        rows = [[10**18] * n for _ in graph]
        for u in range(n):
            for v, cost in [*graph[u], (u, 0)]:
                rows[u][v] = cost
        for k, onward in enumerate(rows):
            for row in rows:
                base = row[k]
                for v in range(n):
                    if base + onward[v] < row[v]:
                        row[v] = base + onward[v]
        return rows

    def answer(self, rows, _):
        return [[min(length, 10**18) for length in row] for row in rows]
