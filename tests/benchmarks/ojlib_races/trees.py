"""Races of tree algorithms."""

from pyrival.graphs.lca import LCA
from tests.benchmarks.ojlib_races.race import Race, integers

from ojlib import LowestCommonAncestor, RootedTree, reroot

N = 100_000


def tree_under(parents, names):
    """The lists of neighbours, where `parents[i]` is above vertex i + 1."""
    tree = [[] for _ in names]
    for child, parent in enumerate(parents, 1):
        tree[names[child]].append(names[parent])
        tree[names[parent]].append(names[child])
    return tree


def search_from_zero(tree):
    order, parents, stack = [], [-1] * len(tree), [0]
    while stack:
        u = stack.pop()
        order.append(u)
        for v in tree[u]:
            if v != parents[u]:
                parents[v] = u
                stack.append(v)
    return order, parents


class Rooting(Race):
    helpers = "RootedTree"
    shapes = ("random tree of 100k", "path of 100k")

    def make(self, rng, shape):
        parents = [v - 1 if shape else rng.randrange(v) for v in range(1, N)]
        return (tree_under(parents, rng.sample(range(N), N)),)

    def ojlib(self, tree):
        rooted = RootedTree(tree)
        return rooted.parents, rooted.depths, rooted.sizes, rooted.starts[0]

    def plain(self, tree):
        order, parents = search_from_zero(tree)
        depths, sizes, starts = [0] * N, [1] * N, [0] * N
        for start, v in enumerate(order[1:], 1):
            depths[v], starts[v] = depths[parents[v]] + 1, start
        for v in order[:0:-1]:
            sizes[parents[v]] += sizes[v]
        return parents, depths, sizes, starts[0]


class Rerooting(Race):
    """The distance from each vertex to its furthest."""

    helpers = "reroot"
    shapes, make = Rooting.shapes, Rooting.make

    def ojlib(self, tree):
        return reroot(tree, max, 0, add_edge=lambda height, cost: height + cost)

    def plain(self, tree):
        order, parents = search_from_zero(tree)
        best, second = [0] * N, [0] * N

        def offer(v, height):
            if height > best[v]:
                best[v], second[v] = height, best[v]
            elif height > second[v]:
                second[v] = height

        for v in order[:0:-1]:
            offer(parents[v], best[v] + 1)
        for v in order[1:]:
            u = parents[v]
            offer(v, 1 + (second[u] if best[u] == best[v] + 1 else best[u]))
        return best


class Ancestors(Race):
    helpers = "LowestCommonAncestor"
    shapes = ("random tree of 100k, 100k queries", "binary tree, the same")

    def make(self, rng, shape):
        parents = [(v - 1) // 2 if shape else rng.randrange(v) for v in range(1, N)]
        queries = list(zip(integers(rng, N, N), integers(rng, N, N)))
        return tree_under(parents, range(N)), queries

    def ojlib(self, tree, queries):
        query = LowestCommonAncestor(tree).query
        return [query(u, v) for u, v in queries]

    def pyrival(self, tree, queries):
        query = LCA(0, tree)
        return [query(u, v) for u, v in queries]
