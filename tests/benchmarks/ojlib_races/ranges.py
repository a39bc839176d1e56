"""Races of range queries."""

from operator import add

from atcoder import fenwicktree, lazysegtree, segtree
from pyrival.data_structures.FenwickTree import FenwickTree as RivalFenwickTree
from pyrival.data_structures.LazySegmentTree import LazySegmentTree as RivalLazyTree
from pyrival.data_structures.RangeQuery import RangeQuery
from pyrival.data_structures.SegmentTree import SegmentTree as RivalSegmentTree
from tests.benchmarks.ojlib_races.race import MOD, Race, integers, spans, take_turns

from ojlib import RangeAddMax, RangeAssignMax
from ojlib.structures.fenwick_tree import FenwickTree
from ojlib.structures.lazy_segment_tree import LazySegmentTree
from ojlib.structures.segment_tree import SegmentTree
from ojlib.structures.sparse_table import SparseTable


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


class Assignments(Race):
    helpers = "RangeAssignMax"
    shapes = ("25k assignments and maxima on 100k", "the same, short ranges")
    make = LazyMaxima.make

    def ojlib(self, values, steps):
        tree = RangeAssignMax(values)
        return update_ranges(tree.assign, tree.query, steps)

    def acl(self, values, steps):
        def replace(new, old):
            return new or old

        tree = lazysegtree.LazySegTree(max, 0, replace, replace, 0, values)
        return update_ranges(tree.apply, tree.prod, steps)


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
