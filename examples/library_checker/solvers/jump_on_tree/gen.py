from random import Random

from graph_inputs import numbers, text, tree_edges


def generate(rng, n, shape="binary"):
    steps = numbers(rng, n, n // 2 + 1 if shape == "path" else n.bit_length())
    queries = zip(numbers(rng, n, n), numbers(rng, n, n), steps)
    return text([(n, n)], tree_edges(rng, n, shape), queries)


def worst_cases():
    for shape in "binary", "path":
        yield shape, generate(Random(1), 500_000, shape)
