from random import Random

from graph_inputs import BILLION, numbers, text, tree_edges, with_columns


def generate(rng, n, shape="random"):
    costs = numbers(rng, n - 1, BILLION, 1)
    return text([[n]], with_columns(tree_edges(rng, n, shape), costs))


def worst_cases():
    for shape in "random", "path":
        yield shape, generate(Random(1), 500_000, shape)
