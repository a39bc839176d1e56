from random import Random

from graph_inputs import BILLION, numbers, text


def generate(rng, n):
    values, later = (numbers(rng, n, BILLION, -BILLION) for _ in range(2))
    queries = [rng.choice([(0, x), (0, x), [1], [2]]) for x in later]
    return text([(n, n), values], queries)


def worst_cases():
    yield "random", generate(Random(1), 500_000)
