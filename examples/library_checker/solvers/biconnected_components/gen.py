from random import Random

from graph_inputs import path_edges, random_edges, text

N = 500_000


def worst_cases():
    rng = Random(1)
    yield "random", text([(N, N)], random_edges(rng, N, N))
    yield "path", text([(N, N - 1)], path_edges(rng, N))
