from random import Random

from graph_inputs import shuffled, simple_edges, text

N = 500


def worst_cases():
    rng = Random(1)
    yield "sparse", text([(N, 2 * N)], simple_edges(rng, N, 2 * N))
    # Most vertices stay free, and each one's search fails only after many edges.
    edges = shuffled(rng, N, [(u, v) for u in range(N // 3) for v in range(u + 1, N)])
    yield "failing searches", text([(N, len(edges))], edges)
