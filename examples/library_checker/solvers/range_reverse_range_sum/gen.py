from random import Random

from graph_inputs import BILLION, numbers, ranges, text


def generate(rng, n):
    queries = zip(numbers(rng, n, 2), *ranges(rng, n, n))
    return text([(n, n), numbers(rng, n, BILLION)], queries)


def worst_cases():
    yield "random", generate(Random(1), 200_000)
