from random import Random

from graph_inputs import path_edges, random_edges, shuffled, text

N = 500_000


def worst_cases():
    rng = Random(1)
    yield "long cycle", text([(N, N)], path_edges(rng, N, closed=True))
    yield "acyclic", text(
        [(N, N)], shuffled(rng, N, map(sorted, random_edges(rng, N, N)))
    )
