"""Races of input and output."""

import os
import sys
import tempfile
from array import array

from pyrival.misc.FastIO import IOWrapper
from pyrival.misc.readnumbers import readnumbers
from tests.benchmarks.ojlib_races.race import Race, integers

from ojlib import bfs, read_graph
from ojlib.io import readers, writers
from ojlib.io.interactive import ask
from ojlib.io.scanner import scan_ints
from ojlib.io.tables import read_columns


class OnFiles(Race):
    """Standard input holds the first argument; the output is part of the answer."""

    def prepare(self, text, *_):
        sys.stdout.flush()
        for descriptor, content in enumerate([text, b""]):
            with tempfile.TemporaryFile() as file:
                file.write(content)
                file.seek(0)
                os.dup2(file.fileno(), descriptor)
        sys.stdin.seek(0)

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

    def plain(self, _, lines):
        readline = sys.stdin.buffer.readline
        return [sum(list(map(int, readline().split()))) for _ in range(lines)]


class ReadColumns(OnFiles):
    helpers = "read_columns"
    shapes = ("200k lines of 3", "20k tables of 5 lines")

    def make(self, rng, shape):
        tables, rows = [(1, 200_000), (20_000, 5)][shape]
        return as_text(rng, tables * rows, 3), tables, rows

    def ojlib(self, _, tables, rows):
        return [read_columns(rows, 3) for _ in range(tables)]

    def split(self, values, tables, rows):
        starts = range(0, 3 * rows * tables, 3 * rows)
        return [[values[i + j : i + 3 * rows : 3] for j in range(3)] for i in starts]

    def pyrival(self, _, tables, rows):
        return self.split(readnumbers(), tables, rows)

    def plain(self, _, tables, rows):
        return self.split(list(map(int, sys.stdin.buffer.read().split())), tables, rows)


class ReadGraph(OnFiles):
    """With a search, since a flat graph puts off some of its work until then."""

    helpers = "read_graph"
    shapes = ("100k vertices, 300k edges", "2k vertices, 300k edges")

    def make(self, rng, shape):
        n, m = [100_000, 2000][shape], 300_000
        ends = zip(integers(rng, m, n), integers(rng, m, n))
        return "".join(f"{u + 1} {v + 1}\n" for u, v in ends).encode(), n, m

    def ojlib(self, _, n, m):
        return bfs(read_graph(n, m), 0)[0]

    def plain(self, _, n, m):
        readline = sys.stdin.buffer.readline
        graph = [[] for _ in range(n)]
        for _ in range(m):
            u, v = map(int, readline().split())
            graph[u - 1].append(v - 1)
            graph[v - 1].append(u - 1)
        return bfs(graph, 0)[0]


class ReadAll(OnFiles):
    helpers = "read_all_ints read_all_tokens"
    shapes = ("200k lines of 3", "a line of 600k")

    def make(self, rng, shape):
        return (as_text(rng, *[(200_000, 3), (1, 600_000)][shape]),)

    def ojlib(self, _):
        return readers.read_all_ints()

    def pyrival(self, _):
        return readnumbers()

    def plain(self, _):
        return list(map(int, sys.stdin.buffer.read().split()))


class Scan(ReadAll):
    helpers = "scan_ints"

    def ojlib(self, _):
        return scan_ints(600_000)


class ReadArray(ReadAll):
    helpers = "read_int_array"

    def ojlib(self, _):
        return readers.read_int_array()

    def plain(self, _):
        return array("q", map(int, sys.stdin.buffer.read().split()))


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

    def plain(self, _, values, separator):
        print(separator.join(map(str, values)), flush=True)


class WriteRows(OnFiles):
    helpers = "write_rows"
    shapes = ("250k rows of 2", "500 rows of 1,000")

    def make(self, rng, shape):
        count, width = [(250_000, 2), (500, 1000)][shape]
        return b"", [integers(rng, width) for _ in range(count)]

    def ojlib(self, _, rows):
        writers.write_rows(rows)
        sys.stdout.flush()

    def plain(self, _, rows):
        print("\n".join([" ".join(map(str, row)) for row in rows]), flush=True)


class Ask(OnFiles):
    helpers = "ask"
    shapes = ("20k questions of 2 numbers", "2k of 100")

    def make(self, rng, shape):
        count, width = [(20_000, 2), (2000, 100)][shape]
        return as_text(rng, count, 1), [integers(rng, width) for _ in range(count)]

    def ojlib(self, _, questions):
        return [ask("?", *question) for question in questions]

    def plain(self, _, questions):
        return [print("?", *words, flush=True) or input() for words in questions]
