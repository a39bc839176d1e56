from random import Random

from graph_inputs import BILLION, mixed, numbers, text


def tangents(rng, count):
    """Lines that touch one parabola, so that all of them stay on the hull."""
    slopes = numbers(rng, count, BILLION, -BILLION)
    return slopes, [slope * slope // 2 for slope in slopes]


def generate(rng, n):
    queries = mixed(rng, tangents(rng, n), [numbers(rng, n, BILLION, -BILLION)])
    return text([(n, n)], zip(*tangents(rng, n)), queries)


def worst_cases():
    yield "tangents", generate(Random(1), 200_000)
