from random import Random

from graph_inputs import affine_maps, mixed, numbers, ranges, text


def generate(rng, n):
    changes = *ranges(rng, n, n), *affine_maps(rng, n)
    queries = mixed(rng, changes, [numbers(rng, n, n)])
    return text([(n, n), numbers(rng, n, 998244353)], queries)


def worst_cases():
    yield "random", generate(Random(1), 500_000)
