from random import Random

from graph_inputs import path_edges, text

N = 500_000


def worst_cases():
    rng = Random(1)
    literals = [*range(-N, 0), *range(1, N + 1)]
    clauses = zip(rng.choices(literals, k=N), rng.choices(literals, k=N), [0] * N)
    yield "random", text([("p cnf", N, N)], clauses)
    chain = [(-u - 1, v + 1, 0) for u, v in path_edges(rng, N, closed=True)]
    yield "long cycle", text([("p cnf", N, N)], chain)
