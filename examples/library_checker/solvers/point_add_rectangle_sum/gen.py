from random import Random

from graph_inputs import BILLION, mixed, numbers, rectangles, text


def generate(rng, n):
    first, later = ([numbers(rng, n, BILLION) for _ in range(3)] for _ in range(2))
    return text([(n, n)], zip(*first), mixed(rng, later, rectangles(rng, n)))


def worst_cases():
    yield "random", generate(Random(1), 100_000)
