"""Races of recursion and hashing."""

import sys
from collections import Counter

from pyrival.misc.bootstrap import bootstrap
from tests.benchmarks.ojlib_races.race import Race, integers

from ojlib.running.recursion import run_recursive
from ojlib.running.safe_dict import SafeCounter
from ojlib.running.safe_set import SafeSet


class Recursion(Race):
    helpers = "run_recursive"
    shapes = ("path of 200k", "random tree of 200k")

    def make(self, rng, shape):
        children = [[] for _ in range(200_000)]
        for child in range(1, len(children)):
            children[rng.randrange(child) if shape else child - 1].append(child)
        return (children,)

    def ojlib(self, children):
        def size(vertex):
            total = 1
            for child in children[vertex]:
                total += yield size(child)
            return total

        return run_recursive(size(0))

    def pyrival(self, children):
        @bootstrap
        def size(vertex):
            total = 1
            for child in children[vertex]:
                total += yield size(child)
            yield total

        return size(0)

    def plain(self, children):
        """It needs the benchmark's stack of 512 MiB, which few judges give."""

        def size(vertex):
            total = 1
            for child in children[vertex]:
                total += size(child)
            return total

        sys.setrecursionlimit(10**6)
        return size(0)


class Counting(Race):
    helpers = "SafeDict SafeCounter"
    shapes = ("200k random keys", "200k keys with one hash")

    def make(self, rng, shape):
        return ([key * (2**61 - 1) ** shape for key in integers(rng, 200_000)],)

    def ojlib(self, keys):
        counts = SafeCounter(keys)
        return sum(counts[key] for key in keys)

    def plain(self, keys):
        """Strings are the usual defence, since their hashes are random."""
        counts = Counter(map(str, keys))
        return sum(counts[str(key)] for key in keys)


class Membership(Counting):
    helpers = "SafeSet"

    def ojlib(self, keys):
        members = SafeSet(keys[::2])
        return sum(key in members for key in keys)

    def plain(self, keys):
        members = set(map(str, keys[::2]))
        return sum(str(key) in members for key in keys)
