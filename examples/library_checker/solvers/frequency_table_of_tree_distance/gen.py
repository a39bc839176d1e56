from random import Random

from graph_inputs import text, tree_edges


def generate(rng, n, shape="random"):
    return text([[n]], tree_edges(rng, n, shape))


def worst_cases():
    for shape in "path", "binary":
        yield shape, generate(Random(1), 200_000, shape)
