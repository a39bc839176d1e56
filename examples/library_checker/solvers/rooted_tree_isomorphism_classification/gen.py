from random import Random

from graph_inputs import parents, text


def generate(rng, n, shape="random"):
    return text([[n], parents(rng, n, shape)])


def worst_cases():
    for shape in "random", "path":
        yield shape, generate(Random(1), 500_000, shape)
