from random import Random

from graph_inputs import BILLION, numbers, simple_edges, text, with_columns

M = 500_000


def case(rng, n, edges, source, target):
    costs = numbers(rng, len(edges), BILLION)
    return text([(n, len(edges), source, target)], with_columns(edges, costs))


def worst_cases():
    rng = Random(1)
    edges = [rng.sample(edge, 2) for edge in simple_edges(rng, M // 4, M)]
    yield "random", case(rng, M // 4, edges, edges[0][0], edges[0][1])
    order = rng.sample(range(M), M)
    edges = rng.sample(list(zip(order, order[1:])), M - 1)
    yield "path", case(rng, M, edges, order[0], order[-1])
