"""Trees, graphs and queries that are hard for their algorithms, for the generators."""

BILLION = 10**9


def text(*blocks):
    """The rows of all the blocks, a line for each."""
    return "".join(" ".join(map(str, row)) + "\n" for rows in blocks for row in rows)


def numbers(rng, count, stop, start=0):
    return rng.choices(range(start, stop), k=count)


def ranges(rng, count, n):
    """The starts and the stops of ranges in [0, n), none of them empty."""
    ends = numbers(rng, count, n), numbers(rng, count, n)
    return list(map(min, *ends)), [last + 1 for last in map(max, *ends)]


def mixed(rng, *kinds):
    """Queries of every kind in turn at random. A kind is its arguments' columns."""
    rows = [zip(*columns) for columns in kinds]
    picks = numbers(rng, len(kinds[0][0]), len(kinds))
    return [(kind, *next(rows[kind])) for kind in picks]


def affine_maps(rng, count, mod=998244353):
    return numbers(rng, count, mod, 1), numbers(rng, count, mod)


def rectangles(rng, count, side=BILLION):
    (lefts, rights), (lows, highs) = ranges(rng, count, side), ranges(rng, count, side)
    return lefts, lows, rights, highs


def random_edges(rng, n, m):
    """Edges between different vertices, which may repeat."""
    steps = numbers(rng, m, n, 1)
    return [(u, (u + step) % n) for u, step in zip(numbers(rng, m, n), steps)]


def simple_edges(rng, n, m):
    """Edges with no loop, and no two between the same vertices."""
    edges = set()
    while len(edges) < m:
        edges.update((min(e), max(e)) for e in random_edges(rng, n, m - len(edges)))
    return shuffled(rng, n, sorted(edges))


def shuffled(rng, n, edges):
    """The same graph in other numbers and order, so that steps miss the cache."""
    names = list(range(n))
    rng.shuffle(names)
    edges = [(names[u], names[v]) for u, v in edges]
    rng.shuffle(edges)
    return edges


def path_edges(rng, n, closed=False):
    return shuffled(rng, n, [(v, (v + 1) % n) for v in range(n if closed else n - 1)])


def parents(rng, n, shape):
    """The parents of 1 to n - 1. A binary tree has the most light edges on a path."""
    if shape == "random":
        return [int(rng.random() * v) for v in range(1, n)]
    return [(v - 1) // {"path": 1, "binary": 2}[shape] for v in range(1, n)]


def tree_edges(rng, n, shape):
    return shuffled(rng, n, zip(parents(rng, n, shape), range(1, n)))


def with_columns(edges, *columns):
    return [(*edge, *rest) for edge, *rest in zip(edges, *columns)]
