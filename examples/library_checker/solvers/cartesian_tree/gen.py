import random

N = 10**6


def worst_cases():
    values = random.Random(1).sample(range(10**9), N)
    yield "random", f"{N}\n{' '.join(map(str, values))}\n"
