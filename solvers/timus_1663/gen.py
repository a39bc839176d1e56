from __future__ import annotations

import random
from collections.abc import Iterator

MOST_CITIES = 1000


def as_input(populations: list[int]) -> str:
    return f"{len(populations)}\n{' '.join(map(str, populations))}\n"


def generate(rng: random.Random, size: int) -> str:
    n = max(2, min(size, MOST_CITIES))
    # Close populations are where the sorted order and the zigzag fail.
    low = rng.randint(1, rng.choice([10, 300, 1000]))
    high = min(1000, low + rng.choice([3, 100, 1000]))
    return as_input([rng.randint(low, high) for _ in range(n)])


def worst_cases() -> Iterator[tuple[str, str]]:
    rng = random.Random(1663)
    yield "distinct", as_input(rng.sample(range(1, 1001), MOST_CITIES))
    yield "random", as_input(rng.choices(range(1, 1001), k=MOST_CITIES))
    yield "small", as_input(rng.choices(range(1, 41), k=MOST_CITIES))
    yield "equal", as_input([1000] * MOST_CITIES)
