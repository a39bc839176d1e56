from random import Random

from graph_inputs import numbers, text


def generate(rng, n):
    queries = zip(numbers(rng, n, 2), numbers(rng, n, n), numbers(rng, n, n))
    return text([(n, n)], queries)


def worst_cases():
    yield "random", generate(Random(1), 200_000)
