from random import Random

from graph_inputs import BILLION, numbers, text

N = 500


def worst_cases():
    rng = Random(1)
    yield "random", text([[N]], [numbers(rng, N, BILLION, -BILLION) for _ in range(N)])
    # Every row wants the same columns, so each search visits all that are taken.
    yield "products", text([[N]], [[i * j for j in range(N)] for i in range(N)])
