"""Races of geometry."""

from pyrival.geometry.convex_hull import convex_hull as rival_convex_hull
from tests.benchmarks.ojlib_races.race import Race, integers

from ojlib.geometry.convex_hull import convex_hull
from ojlib.geometry.segments import segments_intersect


def random_points(rng, count, stop=10**9):
    return list(zip(integers(rng, count, stop), integers(rng, count, stop)))


class Crossings(Race):
    helpers = "segments_intersect orientation"
    shapes = ("100k pairs below 10^9", "100k pairs below 4")

    def make(self, rng, shape):
        return ([random_points(rng, 4, [10**9, 4][shape]) for _ in range(100_000)],)

    def ojlib(self, pairs):
        return sum(segments_intersect(a, b, c, d) for a, b, c, d in pairs)


class Hull(Race):
    helpers = "convex_hull"
    shapes = ("200k in a square", "200k on a parabola")

    def make(self, rng, shape):
        if shape:
            return ([(x, x * x) for x in rng.sample(range(300_000), 200_000)],)
        return (random_points(rng, 200_000),)

    def ojlib(self, points):
        return convex_hull(points)

    def for_pyrival(self, points):
        return (points[:],)

    def pyrival(self, points):
        return rival_convex_hull(points)

    def answer(self, corners, _):
        return sorted(corners)
