from random import Random

from graph_inputs import mixed, numbers, text


def generate(rng, count):
    n = count // 3 + 1
    us, vs, xs, ys = (numbers(rng, count, n) for _ in range(4))
    claims = us, vs, numbers(rng, count, 998244353)
    return text([(n, count)], mixed(rng, claims, (xs, ys)))


def worst_cases():
    yield "random", generate(Random(1), 200_000)
