from random import Random

from graph_inputs import path_edges, text, tree_edges

N = 500_000


def worst_cases():
    rng = Random(1)
    yield "long cycle", text([(N, N)], path_edges(rng, N, closed=True))
    yield "tree", text([(N, N - 1)], tree_edges(rng, N, "random"))
