from random import Random

from graph_inputs import BILLION, mixed, numbers, text


def generate(rng, n):
    values = sorted(rng.sample(range(BILLION), n))
    anywhere, members = [numbers(rng, n, BILLION)], [rng.choices(values, k=n)]
    ranks = [numbers(rng, n, n + 1, 1)]
    others = [[numbers(rng, n, BILLION)] for _ in range(3)]
    return text([(n, n), values], mixed(rng, anywhere, members, ranks, *others))


def worst_cases():
    yield "random", generate(Random(1), 500_000)
