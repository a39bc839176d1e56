"""Races of data structures."""

from collections import deque

import sortedcontainers
from atcoder import dsu
from pyrival.data_structures import convex_hull_trick as rival_lines
from pyrival.data_structures.DisjointSetUnion import DisjointSetUnion
from pyrival.data_structures.Heap import RemovalHeap
from pyrival.data_structures.SortedList import SortedList as RivalSortedList
from tests.benchmarks.ojlib_races.race import Race, integers, take_turns

from ojlib import RemovableHeap
from ojlib.structures.binary_trie import BinaryTrie
from ojlib.structures.general_lines import GeneralLines
from ojlib.structures.monotone_lines import MonotoneLines
from ojlib.structures.sliding_window import window_minima
from ojlib.structures.sorted_list import SortedList, SortedSet
from ojlib.structures.union_find import UnionFind


class Sets(Race):
    helpers = "UnionFind"
    shapes = ("200k random joins and queries", "200k along a path")

    def make(self, rng, shape):
        n = 200_000
        steps = [tuple(integers(rng, 4, n)) for _ in range(n - 1)]
        return n, [(i + 1, i, *s[2:]) if shape else s for i, s in enumerate(steps)]

    def ojlib(self, n, steps):
        sets = UnionFind(n)
        return take_turns(sets.union, sets.same, steps)

    def pyrival(self, n, steps):
        sets = DisjointSetUnion(n)
        return take_turns(sets.union, lambda a, b: sets.find(a) == sets.find(b), steps)

    def acl(self, n, steps):
        sets = dsu.DSU(n)
        return take_turns(sets.merge, sets.same, steps)

    def plain(self, n, steps):
        parents = list(range(n))

        def find(a):
            while parents[a] != a:
                parents[a] = a = parents[parents[a]]
            return a

        def union(a, b):
            parents[find(a)] = find(b)

        return take_turns(union, lambda a, b: find(a) == find(b), steps)


class Removals(Race):
    helpers = "RemovableHeap"
    shapes = (
        "200k adds, removals and minima, 100 held",
        "the same, 50k held",
    )

    def make(self, rng, shape):
        return rng.sample(range(10**9), 200_000), [100, 50_000][shape]

    def use(self, add, remove, minimum, values, width):
        minima = []
        for index, value in enumerate(values):
            add(value)
            if index >= width:
                remove(values[index - width])
            minima.append(minimum())
        return minima

    def ojlib(self, *given):
        heap = RemovableHeap()
        return self.use(heap.add, heap.discard, heap.minimum, *given)

    def pyrival(self, *given):
        heap = RemovalHeap()
        return self.use(heap.push, heap.remove, heap.peek, *given)


class Ordered(Race):
    helpers = "SortedList"
    shapes = ("100k adds, ranks and indices", "100k adds and discards, rising")

    def make(self, rng, shape):
        values = integers(rng, 100_000)
        return sorted(values) if shape else values, shape

    def use(self, ordered, values, shape):
        answers = []
        for index, value in enumerate(values):
            ordered.add(value)
            if not shape:
                answers.append(ordered.bisect_left(value) + ordered[len(ordered) >> 1])
            elif index & 1:
                ordered.discard(values[index >> 1])
                answers.append(ordered[0])
        return answers

    def ojlib(self, *given):
        return self.use(SortedList(), *given)

    def pyrival(self, *given):
        return self.use(RivalSortedList(), *given)

    def sortedcontainers(self, *given):
        return self.use(sortedcontainers.SortedList(), *given)


class OrderedSet(Race):
    helpers = "SortedSet"
    shapes = Ordered.shapes
    make, use = Ordered.make, Ordered.use

    def ojlib(self, *given):
        return self.use(SortedSet(), *given)

    def sortedcontainers(self, *given):
        return self.use(sortedcontainers.SortedSet(), *given)


class Xors(Race):
    helpers = "BinaryTrie"
    shapes = ("50k adds and queries, 30 bits", "the same, 10 bits")

    def make(self, rng, shape):
        return ([integers(rng, 2, [2**30, 2**10][shape]) for _ in range(50_000)],)

    def ojlib(self, steps):
        trie = BinaryTrie()
        return [trie.add(value) or trie.min_xor(x) for value, x in steps]


class Lines(Race):
    helpers = "GeneralLines"
    shapes = ("200k random lines, then queries", "200k, all on the hull")
    kind = GeneralLines

    def make(self, rng, shape):
        slopes = integers(rng, 200_000)
        intercepts = (
            [a * a for a in slopes] if shape else integers(rng, 200_000, 10**18)
        )
        return slopes, intercepts, [-2 * x for x in integers(rng, 200_000)]

    def ojlib(self, slopes, intercepts, queries):
        lines = self.kind()
        for i in range(len(slopes)):
            lines.add(slopes[i], intercepts[i])
        return [lines.minimum(x) for x in queries]

    def for_pyrival(self, slopes, intercepts, queries):
        return [-a for a in slopes], [-b for b in intercepts], queries

    def pyrival(self, slopes, intercepts, queries):
        hull, ends = rival_lines.convex_hull_trick(slopes, intercepts)
        query = rival_lines.max_query
        return [-query(x, slopes, intercepts, hull, ends) for x in queries]


class SortedLines(Lines):
    helpers = "MonotoneLines"
    shapes = ("200k sorted lines, then queries", "200k, all on the hull")
    kind = MonotoneLines

    def make(self, rng, shape):
        slopes, intercepts, queries = super().make(rng, shape)
        slopes, intercepts = zip(*sorted(zip(slopes, intercepts), reverse=True))
        return list(slopes), list(intercepts), sorted(queries)


class Windows(Race):
    helpers = "window_minima window_maxima"
    shapes = ("500k, width 10", "500k, width 100k")

    def make(self, rng, shape):
        return integers(rng, 500_000), [10, 100_000][shape]

    def ojlib(self, values, width):
        return window_minima(values, width)

    def plain(self, values, width):
        rising, minima = deque(), []
        for index, value in enumerate(values):
            while rising and values[rising[-1]] >= value:
                rising.pop()
            rising.append(index)
            if rising[0] == index - width:
                rising.popleft()
            minima.append(values[rising[0]])
        return minima[width - 1 :]
