import random

from point_inputs import MOST, listed, scattered

N = 200_000


def worst_cases():
    yield "random", listed(scattered(N))
    xs = random.Random(1).sample(range(MOST - N, MOST), N)
    yield "angles that floats confuse", listed([(x, x - 1) for x in xs])
