from random import Random

from graph_inputs import BILLION, mixed, numbers, text, tree_edges


def generate(rng, n, shape="binary"):
    additions = numbers(rng, n, n), numbers(rng, n, BILLION)
    queries = mixed(rng, additions, (numbers(rng, n, n), numbers(rng, n, n)))
    return text([(n, n), numbers(rng, n, BILLION)], tree_edges(rng, n, shape), queries)


def worst_cases():
    for shape in "binary", "path":
        yield shape, generate(Random(1), 500_000, shape)
