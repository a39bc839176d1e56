from random import Random

from graph_inputs import BILLION, numbers, rectangles, text


def generate(rng, n):
    points = zip(*(numbers(rng, n, BILLION) for _ in range(3)))
    return text([(n, n)], points, zip(*rectangles(rng, n)))


def worst_cases():
    yield "random", generate(Random(1), 200_000)
