from __future__ import annotations

import random
from collections.abc import Iterator

MOST_NUMBERS = 100


def as_input(a: list[int]) -> str:
    return f"{len(a)}\n{' '.join(map(str, a))}\n"


def generate(rng: random.Random, size: int) -> str:
    n = max(1, min(size, MOST_NUMBERS))
    low = rng.randint(1, 30)
    high = rng.randint(low, 30)
    return as_input([rng.randint(low, high) for _ in range(n)])


def worst_cases() -> Iterator[tuple[str, str]]:
    rng = random.Random(453)
    yield "all-30", as_input([30] * MOST_NUMBERS)
    yield "random", as_input(rng.choices(range(1, 31), k=MOST_NUMBERS))
    yield "staircase", as_input([*range(1, 31), *[1] * (MOST_NUMBERS - 30)])
    yield "all-1", as_input([1] * MOST_NUMBERS)
