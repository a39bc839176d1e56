"""Seeded inputs and plain answers for ojlib's tests, which also run without pytest."""

import random
import unittest
from itertools import product

raises = unittest.TestCase().assertRaises
LONG = 200_000


def cases(largest, repeats=10):
    """(rng, size) for every size from 0 to `largest`, several times each."""
    for size, repeat in product(range(largest + 1), range(repeats)):
        yield random.Random(1000 * size + repeat), size


def ranges(n):
    return [(start, stop) for stop in range(n + 1) for start in range(stop + 1)]


def bad_ranges(n):
    return [(-1, 0), (1, 0), (0, n + 1), (n + 1, n + 1)]


def integers(rng, count, low=-9, high=9):
    return [rng.randint(low, high) for _ in range(count)]


def random_points(rng, count):
    """On a grid that is so small that many coincide or line up, or on a wide one."""
    most = rng.choice([1, 3, 10, 10**9])
    return list(zip(*(integers(rng, count, -most, most) for _ in "xy")))


def texts():
    """Every short binary text, then longer ones that are random or repeat."""
    for size in range(10):
        yield from map("".join, product("ab", repeat=size))
    for rng, size in cases(70, 3):
        yield "".join(rng.choices("abc\0\u0416"[: rng.randint(1, 5)], k=size))
        period = "".join(rng.choices("abc", k=rng.randint(1, 6)))
        yield (period * size)[:size] + rng.choice(["", "a", "c"])


def common_prefix(a, b):
    same = [x == y for x, y in zip(a, b)] + [False]
    return same.index(False)


def random_edges(rng, n):
    """Sparse or dense, with loops, parallel edges and lone vertices."""
    count = rng.randint(0, rng.choice([n, 3 * n]))
    return [(rng.randrange(n), rng.randrange(n)) for _ in range(count)]


def adjacency(n, edges, both_ways=False):
    graph = [[] for _ in range(n)]
    for u, v, *cost in edges:
        graph[u].append((v, *cost) if cost else v)
        if both_ways:
            graph[v].append(u)
    return graph


def long_path(*cost):
    return [(i, i + 1, *cost) for i in range(LONG - 1)]


def reachable(n, edges, both_ways=False):
    """For each vertex, the set that it reaches."""
    reach = [{vertex} for vertex in range(n)]
    for _ in range(n):
        for u, v, *_ in edges:
            reach[u] |= reach[v]
            if both_ways:
                reach[v] |= reach[u]
    return reach


def check_search(search, n, edges, sources):
    """Compare (distances, parents) with relaxing every edge (u, v, cost) n times."""
    best = dict.fromkeys(sources, 0)
    for _ in range(n):
        for u, v, cost in edges:
            if u in best and best[u] + cost < best.get(v, float("inf")):
                best[v] = best[u] + cost
    distances, parents = search
    assert distances == [best.get(vertex, -1) for vertex in range(n)]
    for vertex, parent in enumerate(parents):
        if vertex in sources or vertex not in best:
            assert parent == (vertex if vertex in sources else -1)
        else:
            assert (parent, vertex, best[vertex] - best[parent]) in edges
            for _ in range(n):
                parent = parents[parent]
            assert parent in sources


def check_flow(network, n, edges, source, sink, amount):
    balance = [0] * n
    for index, (u, v, capacity, *_) in enumerate(edges):
        assert 0 <= network.flow(index) <= capacity
        balance[u] -= network.flow(index)
        balance[v] += network.flow(index)
    assert balance == [amount * ((v == sink) - (v == source)) for v in range(n)]


def check_searches(tree, words, limit):
    """Both searches of a segment tree that joins the strings `words`."""
    n = len(words)
    joined = {(start, stop): "".join(words[start:stop]) for start, stop in ranges(n)}
    for edge in range(n + 1):
        stop = max(s for s in range(edge, n + 1) if len(joined[edge, s]) <= limit)
        assert tree.max_stop(edge, joined[edge, stop].startswith) == stop
        start = min(s for s in range(edge + 1) if len(joined[s, edge]) <= limit)
        assert tree.min_start(edge, joined[start, edge].endswith) == start


def crafted_keys(count):
    """Families of keys that share one hash, or all its low bits."""
    prime = 2**61 - 1
    yield [i * prime for i in range(count)]
    yield [-i * prime << 70 for i in range(count)]
    yield [i << 40 for i in range(count)]
    yield [(0, (i * prime,)) for i in range(count)]
    yield list(product((-1, -2), repeat=count.bit_length()))[:count]


MIXED_KEYS = [0, 1, True, 1.0, -1, 2.5, "1", b"x", None, (), (1, 2), (1.0, 2)]
MIXED_KEYS += [2**60, 2**60 - 1, -(2**60), 2.0**60, 2**61 - 1, 10**30, float("inf")]
