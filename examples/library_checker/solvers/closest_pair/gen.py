import random

from point_inputs import MOST, as_cases, scattered

N = 500_000


def worst_cases():
    yield "random", as_cases(scattered(N), N)
    rng = random.Random(1)
    column = [(rng.randrange(1000), 4000 * i - MOST) for i in range(N)]
    rng.shuffle(column)
    yield "all in every strip", as_cases(column, N)
    yield "many cases", as_cases(scattered(N), 5)
