from random import Random

from graph_inputs import rectangles, text


def generate(rng, n):
    return text([[n]], zip(*rectangles(rng, n)))


def worst_cases():
    yield "random", generate(Random(1), 500_000)
