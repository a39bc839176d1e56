"""Duval's algorithm, for words that are less than all their rotations."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ojlib.strings.symbols import quick_symbols

__all__ = ["lyndon_factors", "least_rotation"]


def lyndon_factors(text: Sequence[Any]) -> list[Any]:
    """The text cut into Lyndon words that never rise. O(n).

    A Lyndon word is less than each of its proper suffixes.

    Also known as: Duval, Lyndon factorization.

    >>> lyndon_factors("banana")
    ['b', 'an', 'an', 'a']
    """
    symbols = quick_symbols(text)
    factors = []
    start = 0
    while start < len(text):
        period, stop = _repeats(symbols, start)
        while start < stop:
            factors.append(text[start : start + period])
            start += period
    return factors


def least_rotation(text: Sequence[Any]) -> int:
    """The first i for which `text[i:] + text[:i]` is least. O(n).

    Also known as: Booth, minimal cyclic shift.

    >>> least_rotation("banana")
    5
    """
    twice = quick_symbols(text + text if isinstance(text, str) else [*text, *text])
    best = start = 0
    while start < len(text):
        best, start = start, _repeats(twice, start)[1]
    return best


def _repeats(text: Sequence[Any], start: int) -> tuple[int, int]:
    """The length of the factor at `start`, and where its last whole copy stops."""
    period, at = 1, start + 1
    while at < len(text) and text[at - period] <= text[at]:
        if text[at - period] < text[at]:
            period = at + 1 - start
        at += 1
    return period, at - (at - start) % period
