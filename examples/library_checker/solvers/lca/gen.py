from random import Random

from graph_inputs import parents, random_edges, text


def generate(rng, size, shape="random"):
    n = size + 1
    queries = map(sorted, random_edges(rng, n, n))
    return text([(n, n), parents(rng, n, shape)], queries)


def worst_cases():
    for shape in "random", "binary", "path":
        yield shape, generate(Random(1), 499_999, shape)
