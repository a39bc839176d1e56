"""Lists, permutations, strings and grids."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random
from string import ascii_lowercase
from typing import TypeVar

from ojpack.generators.formatting import Rows

_Item = TypeVar("_Item")


def integers(
    rng: Random, n: int, low: int, high: int, *, distinct: bool = False
) -> list[int]:
    """`n` integers from `low` to `high`, both included."""
    if not distinct:
        return [rng.randint(low, high) for _ in range(n)]
    if n > high - low + 1:
        raise ValueError(f"there aren't {n} distinct integers from {low} to {high}")
    # The first `n` steps of shuffling the range, storing only what has moved.
    moved: dict[int, int] = {}
    values = []
    for place in range(low, low + n):
        other = rng.randint(place, high)
        values.append(moved.get(other, other))
        moved[other] = moved.get(place, place)
    return values


def shuffled(rng: Random, items: Iterable[_Item]) -> list[_Item]:
    """Unlike with `rng.shuffle`, the order shrinks towards the given one."""
    result = list(items)
    for place in range(1, len(result)):
        other = place - rng.randint(0, place)
        result[place], result[other] = result[other], result[place]
    return result


def permutation(rng: Random, n: int, *, first: int = 1) -> list[int]:
    """The `n` integers from `first` up, in a random order."""
    return shuffled(rng, range(first, first + n))


def string(rng: Random, n: int, alphabet: Sequence[str] = ascii_lowercase) -> str:
    """`n` characters. Repeat one in `alphabet` to make it more likely."""
    return "".join([rng.choice(alphabet) for _ in range(n)])


def grid(
    rng: Random, height: int, width: int, alphabet: Sequence[str] = ".#"
) -> list[str]:
    """`height` strings of `width` characters."""
    return Rows([string(rng, width, alphabet) for _ in range(height)])
