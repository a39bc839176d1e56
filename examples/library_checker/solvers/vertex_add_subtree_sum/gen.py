from random import Random

from graph_inputs import BILLION, mixed, numbers, parents, text


def generate(rng, n, shape="random"):
    additions = numbers(rng, n, n), numbers(rng, n, BILLION)
    queries = mixed(rng, additions, [numbers(rng, n, n)])
    return text([(n, n), numbers(rng, n, BILLION), parents(rng, n, shape)], queries)


def worst_cases():
    for shape in "random", "path":
        yield shape, generate(Random(1), 500_000, shape)
