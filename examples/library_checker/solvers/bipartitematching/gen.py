from random import Random

from graph_inputs import numbers, text

N, M = 100_000, 200_000


def case(rng, edges):
    lefts, rights = rng.sample(range(N), N), rng.sample(range(N), N)
    edges = [(lefts[u], rights[v]) for u, v in sorted(set(edges))]
    rng.shuffle(edges)
    return text([(N, N, len(edges))], edges)


def worst_cases():
    rng = Random(1)
    yield "random", case(rng, zip(numbers(rng, M, N), numbers(rng, M, N)))
    yield "long cycle", case(rng, [(v, (v + d) % N) for v in range(N) for d in (0, 1)])
    # With three edges at each vertex, no choice is forced and the last paths are long.
    n = M // 3
    yield "cubic", case(
        rng, [e for _ in range(3) for e in enumerate(rng.sample(range(n), n))]
    )
