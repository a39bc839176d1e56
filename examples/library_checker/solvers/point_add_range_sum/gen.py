from random import Random

from graph_inputs import BILLION, mixed, numbers, ranges, text


def generate(rng, n):
    additions = numbers(rng, n, n), numbers(rng, n, BILLION)
    queries = mixed(rng, additions, ranges(rng, n, n))
    return text([(n, n), numbers(rng, n, BILLION)], queries)


def worst_cases():
    yield "random", generate(Random(1), 500_000)
