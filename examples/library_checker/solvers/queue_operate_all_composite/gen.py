from random import Random

from graph_inputs import affine_maps, text


def generate(rng, count):
    queries, length = [], 0
    for a, b in zip(*affine_maps(rng, count)):
        kind = rng.choice([0, 0, 1, 2] if length else [0, 2])
        queries.append([(0, a, b), [1], (2, b)][kind])
        length += (kind == 0) - (kind == 1)
    return text([[count]], queries)


def worst_cases():
    yield "random", generate(Random(1), 500_000)
