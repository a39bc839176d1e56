"""From values to an input's text."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from random import Random


class Rows(list):  # type: ignore[type-arg]  # Python 3.8 has no list[...]
    """A list that takes a line for each item, even if they are strings or none."""


def lines(*parts: object) -> str:
    """The parts, one under another.

    A number or a string is a line, and so is a list of them. A list of lists, edges
    and a grid take a line each: `lines((2, 1), [(1, 2)])` is "2 1\\n1 2\\n".
    """
    rows: list[object] = []
    for part in parts:
        items = _items(part)
        if items is None:
            rows.append(part)
        elif isinstance(part, Rows) or items and _items(items[0]) is not None:
            rows += items
        else:
            rows.append(items)
    return "".join(map(_line, rows))


def _items(value: object) -> list[object] | None:
    is_many = isinstance(value, Iterable) and not isinstance(value, str)
    return list(value) if is_many else None  # type: ignore[call-overload]


def _line(row: object) -> str:
    items = _items(row)
    text = str(row) if items is None else " ".join(map(str, items))
    return text if text.endswith("\n") else text + "\n"


def multitest(
    rng: Random, size: int, case: Callable[[Random, int], str], most: int = 10
) -> str:
    """A count and up to `most` of `case(rng, n)`, whose `n` sum to at most `size`."""
    count = rng.randint(1, max(1, min(most, size)))
    cases = []
    for later in reversed(range(count)):
        n = rng.randint(1, max(1, size - later))
        size -= n
        cases.append(case(rng, n))
    return lines(count, *cases)
