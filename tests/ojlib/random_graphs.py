"""Seeded trees, and the forms in which a helper may be given one graph."""

from ojlib.graphs.graph import Graph


def as_lists(n, edges, directed=False):
    lists = [[] for _ in range(n)]
    for u, v, *cost in edges:
        lists[u].append((v, *cost) if cost else v)
        if not directed:
            lists[v].append((u, *cost) if cost else u)
    return lists


def forms(n, edges, directed=False):
    return as_lists(n, edges, directed), Graph(n, edges, directed=directed)


def weigh(rng, edges, low=1, high=9):
    return [(u, v, rng.randint(low, high)) for u, v in edges]


def random_tree(rng, n):
    """Its edges in any order, from a path to a bush."""
    names = rng.sample(range(n), n)
    reach = rng.choice([1, 2, n])
    edges = [(v, rng.randint(max(0, v - reach), v - 1)) for v in range(1, n)]
    rng.shuffle(edges)
    return [tuple(rng.sample([names[u], names[v]], 2)) for u, v in edges]


def tree_paths(n, edges):
    """For each pair in one tree, the vertices from the first to the second."""
    lists = as_lists(n, [edge[:2] for edge in edges])
    paths = {}
    growing = [[vertex] for vertex in range(n)]
    for path in growing:
        paths[path[0], path[-1]] = path
        growing += [[*path, v] for v in lists[path[-1]] if v not in path]
    return paths


def path_cost(edges, path):
    costs = {frozenset(edge[:2]): (*edge, 1)[2] for edge in edges}
    return sum(costs[frozenset(step)] for step in zip(path, path[1:]))


def check_walk(edges, directed, vertices, indices):
    """Each edge, used once, leads from its vertex to the next."""
    assert len(vertices) - 1 == len(indices) == len(set(indices))
    for u, v, index in zip(vertices, vertices[1:], indices):
        assert edges[index] == (u, v) or not directed and edges[index] == (v, u)
