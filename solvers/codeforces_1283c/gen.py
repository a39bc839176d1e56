from __future__ import annotations

import random
from collections.abc import Iterator

MOST_FRIENDS = 200_000


def as_input(wishes: list[int]) -> str:
    return f"{len(wishes)}\n{' '.join(map(str, wishes))}\n"


def random_wishes(rng: random.Random, n: int, unknown: int) -> list[int]:
    wishes = list(range(1, n + 1))
    rng.shuffle(wishes)
    for i in rng.sample(range(n), unknown):
        wishes[i] = 0
    return [0 if wish == giver else wish for giver, wish in enumerate(wishes, 1)]


def generate(rng: random.Random, size: int) -> str:
    n = max(2, min(size, MOST_FRIENDS))
    return as_input(random_wishes(rng, n, rng.randint(2, n)))


def worst_cases() -> Iterator[tuple[str, str]]:
    rng, n = random.Random(1283), MOST_FRIENDS
    yield "half-known", as_input(random_wishes(rng, n, n // 2))
    yield "two-unknown", as_input(random_wishes(rng, n, 2))
    yield "all-zeros", as_input([0] * n)
    # A chain through everyone but the last, who neither gives nor receives.
    yield "lone-friend", as_input([*range(2, n), 0, 0])
