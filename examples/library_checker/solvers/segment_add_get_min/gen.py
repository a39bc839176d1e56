from random import Random

from graph_inputs import BILLION, mixed, numbers, ranges, text


def tangents(rng, count):
    """Segments that touch one parabola, so that they sink deep into the tree."""
    starts, stops = ranges(rng, count, 2 * BILLION)
    slopes = [BILLION - rng.randrange(a, b) for a, b in zip(starts, stops)]
    ends = [[x - BILLION for x in column] for column in (starts, stops)]
    return *ends, slopes, [slope * slope // 2 for slope in slopes]


def generate(rng, n):
    queries = mixed(rng, tangents(rng, n), [numbers(rng, n, BILLION, -BILLION)])
    return text([(n, n)], zip(*tangents(rng, n)), queries)


def worst_cases():
    yield "tangents", generate(Random(1), 200_000)
