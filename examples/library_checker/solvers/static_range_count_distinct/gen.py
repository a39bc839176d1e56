import random

N = Q = 500_000


def worst_cases():
    rng = random.Random(1)
    values = " ".join(map(str, rng.choices(rng.sample(range(10**9), N // 2), k=N)))
    ends = zip(rng.choices(range(N), k=Q), rng.choices(range(N), k=Q))
    queries = "".join(f"{min(pair)} {max(pair) + 1}\n" for pair in ends)
    yield "random", f"{N} {Q}\n{values}\n{queries}"
