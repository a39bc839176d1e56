from random import Random

from graph_inputs import numbers, text


def generate(rng, count):
    kinds = [0, *rng.choices([0, 0, 0, 2], k=count - 1)]
    return text([[count]], zip(kinds, numbers(rng, count, 1 << 30)))


def worst_cases():
    yield "growing", generate(Random(1), 500_000)
