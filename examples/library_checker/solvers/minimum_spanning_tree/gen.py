from random import Random

from graph_inputs import BILLION, numbers, random_edges, text, tree_edges, with_columns


def generate(rng, size):
    n = size + 1
    edges = tree_edges(rng, n, "random") + random_edges(rng, n, 1)
    return text([(n, n)], with_columns(edges, numbers(rng, n, BILLION)))


def worst_cases():
    yield "random", generate(Random(1), 499_999)
