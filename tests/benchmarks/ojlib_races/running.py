"""Races of input, output, recursion, hashing and searching."""

import os
import sys
import tempfile

from pyrival.misc.bootstrap import bootstrap
from pyrival.misc.FastIO import IOWrapper
from pyrival.misc.lis import lis
from pyrival.misc.readnumbers import readnumbers
from pyrival.numerical.search import discrete_binary_search
from tests.benchmarks.ojlib_races.race import Race, integers

from ojlib.io import readers, writers
from ojlib.io.interactive import ask
from ojlib.running.recursion import run_recursive
from ojlib.running.safe_dict import SafeCounter
from ojlib.running.safe_set import SafeSet
from ojlib.sequences.binary_search import first_true
from ojlib.sequences.compression import compress
from ojlib.sequences.increasing_subsequence import longest_increasing_subsequence


class OnFiles(Race):
    """Standard input holds the first argument; the output is part of the answer."""

    def prepare(self, text, *_):
        for descriptor, content in enumerate([text, b""]):
            with tempfile.TemporaryFile() as file:
                file.write(content)
                file.seek(0)
                os.dup2(file.fileno(), descriptor)

    def answer(self, result, *_):
        sys.stdout.flush()
        return list(result or ()), os.pread(1, 1 << 30, 0)


def as_text(rng, lines, width):
    rows = (" ".join(map(str, integers(rng, width))) + "\n" for _ in range(lines))
    return "".join(rows).encode()


class ReadLines(OnFiles):
    helpers = "read_ints read_int read_line"
    shapes = ("200k lines of 3", "600 lines of 1,000")

    def make(self, rng, shape):
        lines, width = [(200_000, 3), (600, 1000)][shape]
        return as_text(rng, lines, width), lines

    def ojlib(self, _, lines):
        return [sum(readers.read_ints()) for _ in range(lines)]

    def pyrival(self, _, lines):
        readline = IOWrapper(sys.stdin).readline
        return [sum(list(map(int, readline().split()))) for _ in range(lines)]


class ReadAll(OnFiles):
    helpers = "read_all_ints read_all_tokens"
    shapes = ("200k lines of 3", "a line of 600k")

    def make(self, rng, shape):
        return (as_text(rng, *[(200_000, 3), (1, 600_000)][shape]),)

    def ojlib(self, _):
        return readers.read_all_ints()

    def pyrival(self, _):
        return readnumbers()


class ReadArray(ReadAll):
    helpers = "read_int_array"

    def ojlib(self, _):
        return readers.read_int_array()


class Write(OnFiles):
    helpers = "write_ints write_lines"
    shapes = ("a line of 500k", "500k lines")

    def make(self, rng, shape):
        return b"", integers(rng, 500_000), " \n"[shape]

    def ojlib(self, _, values, separator):
        (writers.write_ints if separator == " " else writers.write_lines)(values)
        sys.stdout.flush()

    def pyrival(self, _, values, separator):
        output = IOWrapper(sys.stdout)
        output.write(separator.join(map(str, values)) + "\n")
        output.flush()


class Ask(OnFiles):
    helpers = "ask"
    shapes = ("20k questions of 2 numbers", "2k of 100")

    def make(self, rng, shape):
        count, width = [(20_000, 2), (2000, 100)][shape]
        return as_text(rng, count, 1), [integers(rng, width) for _ in range(count)]

    def ojlib(self, _, questions):
        return [ask("?", *question) for question in questions]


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


class Counting(Race):
    helpers = "SafeDict SafeCounter"
    shapes = ("200k random keys", "200k keys with one hash")

    def make(self, rng, shape):
        return ([key * (2**61 - 1) ** shape for key in integers(rng, 200_000)],)

    def ojlib(self, keys):
        counts = SafeCounter(keys)
        return sum(counts[key] for key in keys)


class Membership(Counting):
    helpers = "SafeSet"

    def ojlib(self, keys):
        members = SafeSet(keys[::2])
        return sum(key in members for key in keys)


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


class Compression(Race):
    helpers = "compress sorted_indices"
    shapes = ("200k below 10^9", "200k below 100")

    def make(self, rng, shape):
        return (integers(rng, 200_000, [10**9, 100][shape]),)

    def ojlib(self, values):
        return compress(values)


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
