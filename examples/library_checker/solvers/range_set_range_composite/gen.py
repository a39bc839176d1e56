from random import Random

from graph_inputs import affine_maps, mixed, numbers, ranges, text


def generate(rng, n):
    changes = *ranges(rng, n, n), *affine_maps(rng, n)
    questions = *ranges(rng, n, n), numbers(rng, n, 998244353)
    return text([(n, n)], zip(*affine_maps(rng, n)), mixed(rng, changes, questions))


def worst_cases():
    yield "random", generate(Random(1), 500_000)
