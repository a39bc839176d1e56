from random import Random

from graph_inputs import numbers, shuffled, text

N = 100_000


def worst_cases():
    rng = Random(1)
    # The largest clique that fits has the most triangles.
    edges = shuffled(rng, N, [(u, v) for v in range(447) for u in range(v)])
    yield "clique", text([(N, len(edges)), numbers(rng, N, 998244353)], edges)
