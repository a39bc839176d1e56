from random import Random

from graph_inputs import BILLION, numbers, ranges, text


def generate(rng, n):
    return text([(n, n), numbers(rng, n, BILLION)], zip(*ranges(rng, n, n)))


def worst_cases():
    yield "random", generate(Random(1), 500_000)
