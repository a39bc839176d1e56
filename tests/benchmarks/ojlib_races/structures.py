"""Races of data structures."""

from collections import deque
from operator import add

import sortedcontainers
from atcoder import dsu, fenwicktree, lazysegtree, segtree
from pyrival.data_structures import convex_hull_trick as rival_lines
from pyrival.data_structures.DisjointSetUnion import DisjointSetUnion
from pyrival.data_structures.FenwickTree import FenwickTree as RivalFenwickTree
from pyrival.data_structures.LazySegmentTree import LazySegmentTree as RivalLazyTree
from pyrival.data_structures.RangeQuery import RangeQuery
from pyrival.data_structures.SegmentTree import SegmentTree as RivalSegmentTree
from pyrival.data_structures.SortedList import SortedList as RivalSortedList
from tests.benchmarks.ojlib_races.race import MOD, Race, integers, spans

from ojlib import RangeAddMax
from ojlib.structures.binary_trie import BinaryTrie
from ojlib.structures.fenwick_tree import FenwickTree
from ojlib.structures.general_lines import GeneralLines
from ojlib.structures.lazy_segment_tree import LazySegmentTree
from ojlib.structures.monotone_lines import MonotoneLines
from ojlib.structures.segment_tree import SegmentTree
from ojlib.structures.sliding_window import window_minima
from ojlib.structures.sorted_list import SortedList, SortedSet
from ojlib.structures.sparse_table import SparseTable
from ojlib.structures.union_find import UnionFind


def take_turns(update, query, steps):
    answers = []
    for a, b, c, d in steps:
        update(a, b)
        answers.append(query(c, d))
    return answers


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


class Sums(Race):
    helpers = "FenwickTree"
    shapes = ("50k updates and long ranges on 200k", "the same, short ranges")

    def make(self, rng, shape):
        n, count = 200_000, 50_000
        updates = zip(integers(rng, count, n), integers(rng, count))
        queries = spans(rng, count, n, [n, 30][shape])
        return integers(rng, n), [u + q for u, q in zip(updates, queries)]

    def ojlib(self, values, steps):
        tree = FenwickTree(values)
        return take_turns(tree.add, tree.query, steps)

    def for_pyrival(self, values, *others):
        return values[:], *others

    def pyrival(self, values, steps):
        tree = RivalFenwickTree(values)
        return take_turns(
            tree.update, lambda a, b: tree.query(b) - tree.query(a), steps
        )

    def acl(self, values, steps):
        tree = fenwicktree.FenwickTree(len(values))
        for index, value in enumerate(values):
            tree.add(index, value)
        return take_turns(tree.add, tree.sum, steps)


class Segments(Sums):
    helpers = "SegmentTree"
    shapes = ("50k updates and maxima on 200k", "the same, sums of short ranges")

    def make(self, rng, shape):
        return (*super().make(rng, shape), shape)

    def ojlib(self, values, steps, shape):
        tree = SegmentTree(values, [max, add][shape], 0)
        return take_turns(tree.__setitem__, tree.query, steps)

    def pyrival(self, values, steps, shape):
        tree = RivalSegmentTree(values, 0, [max, add][shape])
        return take_turns(tree.__setitem__, tree.query, steps)

    def acl(self, values, steps, shape):
        tree = segtree.SegTree([max, add][shape], 0, values)
        return take_turns(tree.set, tree.prod, steps)


def update_ranges(apply, query, steps):
    answers = []
    for start, stop, update, query_start, query_stop in steps:
        apply(start, stop, update)
        answers.append(query(query_start, query_stop))
    return answers


class LazyMaxima(Race):
    helpers = "LazySegmentTree"
    shapes = ("25k adds and maxima on 100k", "the same, short ranges")

    def make(self, rng, shape):
        n, count = 100_000, 25_000
        updated, asked = (spans(rng, count, n, [n, 30][shape]) for _ in range(2))
        steps = [(*u, rng.randrange(1, MOD), *q) for u, q in zip(updated, asked)]
        return integers(rng, n, MOD), steps

    def ojlib(self, values, steps):
        tree = LazySegmentTree(values, max, 0, lambda u, value, _: u + value, add, 0)
        return update_ranges(tree.apply, tree.query, steps)

    def pyrival(self, values, steps):
        tree = RivalLazyTree(values)
        return update_ranges(tree.add, tree.query, steps)

    def acl(self, values, steps):
        tree = lazysegtree.LazySegTree(max, 0, add, add, 0, values)
        return update_ranges(tree.apply, tree.prod, steps)


class ReadyMaxima(LazyMaxima):
    helpers = "RangeAddMax"

    def ojlib(self, values, steps):
        tree = RangeAddMax(values)
        return update_ranges(tree.add, tree.query, steps)


class StaticMinima(Race):
    helpers = "SparseTable"
    shapes = ("200k values and queries", "2k values, 300k queries")

    def make(self, rng, shape):
        n, count = [(200_000, 200_000), (2000, 300_000)][shape]
        return integers(rng, n), spans(rng, count, n, n)

    def ojlib(self, values, queries):
        query = SparseTable(values, min).query
        return [query(start, stop) for start, stop in queries]

    def pyrival(self, values, queries):
        query = RangeQuery(values, min).query
        return [query(start, stop) for start, stop in queries]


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
