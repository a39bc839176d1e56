from random import Random

from graph_inputs import path_edges, text

M = 200_000


def worst_cases():
    rng = Random(1)
    yield "long cycle", text([[1], (M, M)], path_edges(rng, M, closed=True))
    yield "many cases", text([[M // 2]], [(2, 2), (0, 1), (1, 0)] * (M // 2))
