import random

N = 500_000


def worst_cases():
    noise = random.Random(1).choices(range(10**9 // 2), k=N)
    for name, divisor in (("random", 1), ("rising with noise", 1000)):
        values = [1000 * i + x // divisor for i, x in enumerate(noise)]
        yield name, f"{N}\n{' '.join(map(str, values))}\n"
