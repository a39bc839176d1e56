"""Races of searching, sorting and sums."""

from bisect import bisect_left

from pyrival.misc.cumsum2d import cumsum2d
from pyrival.misc.lis import lis
from pyrival.misc.ordersort import ordersort
from pyrival.numerical.search import discrete_binary_search
from tests.benchmarks.ojlib_races.race import Race, integers, spans

from ojlib import (
    PrefixSums2D,
    compress,
    first_true,
    longest_increasing_subsequence,
    previous_smaller,
    sorted_indices,
)


class BinarySearch(Race):
    helpers = "first_true last_true"
    shapes = ("30k roots below 10^9", "100k below 100")

    def make(self, rng, shape):
        count, stop = [(30_000, 10**9), (100_000, 100)][shape]
        return integers(rng, count, stop * stop), stop

    def ojlib(self, squares, stop):
        return [first_true(0, stop, lambda x, s=s: x * x >= s) for s in squares]

    def pyrival(self, squares, stop):
        search = discrete_binary_search
        return [search(lambda x, s=s: x * x >= s, 0, stop) for s in squares]

    def plain(self, squares, stop):
        roots = []
        for square in squares:
            low, high = 0, stop
            while low < high:
                middle = (low + high) >> 1
                if middle * middle >= square:
                    high = middle
                else:
                    low = middle + 1
            roots.append(low)
        return roots


class Compression(Race):
    helpers = "compress"
    shapes = ("200k below 10^9", "200k below 100")

    def make(self, rng, shape):
        return (integers(rng, 200_000, [10**9, 100][shape]),)

    def ojlib(self, values):
        return compress(values)

    def plain(self, values):
        distinct = sorted(set(values))
        ranks = {value: rank for rank, value in enumerate(distinct)}
        return [ranks[value] for value in values], distinct


class Ordering(Compression):
    helpers = "sorted_indices"

    def ojlib(self, values):
        return sorted_indices(values)

    def pyrival(self, values):
        return ordersort(range(len(values)), values)

    def plain(self, values):
        return sorted(range(len(values)), key=values.__getitem__)


class Subsequence(Race):
    helpers = "longest_increasing_subsequence"
    shapes = ("200k random", "200k nearly sorted")

    def make(self, rng, shape):
        noise = integers(rng, 200_000, [10**9, 20][shape])
        return ([i + x for i, x in enumerate(noise)],)

    def ojlib(self, values):
        return len(longest_increasing_subsequence(values))

    def pyrival(self, values):
        return len(lis(values))

    def plain(self, values):
        tails, places = [], []
        for value in values:
            place = bisect_left(tails, value)
            places.append(place)
            if place == len(tails):
                tails.append(value)
            else:
                tails[place] = value
        indices = []
        for index in reversed(range(len(values))):
            if places[index] == len(tails) - 1 - len(indices):
                indices.append(index)
        return len(indices)


class Nearest(Subsequence):
    helpers = "previous_smaller"
    pyrival = None

    def ojlib(self, values):
        return previous_smaller(values)

    def plain(self, values):
        stack, nearest = [], []
        for index, value in enumerate(values):
            while stack and values[stack[-1]] >= value:
                stack.pop()
            nearest.append(stack[-1] if stack else -1)
            stack.append(index)
        return nearest


class Rectangles(Race):
    helpers = "PrefixSums2D"
    shapes = ("1,000 by 1,000, 50k queries", "100 by 100, 200k queries")

    def make(self, rng, shape):
        n, count = [(1000, 50_000), (100, 200_000)][shape]
        sides = zip(spans(rng, count, n, n), spans(rng, count, n, n))
        grid = [integers(rng, n) for _ in range(n)]
        return grid, [(a, b, c, d) for (a, c), (b, d) in sides]

    def ojlib(self, grid, queries):
        query = PrefixSums2D(grid).query
        return [query(a, b, c, d) for a, b, c, d in queries]

    def pyrival(self, grid, queries):
        query = cumsum2d(grid)
        return [query(a, b, c, d) for a, b, c, d in queries]
