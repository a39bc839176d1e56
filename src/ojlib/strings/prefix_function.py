"""Borders of prefixes, and the Knuth-Morris-Pratt search that they drive."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ojlib.strings.symbols import quick_symbols

__all__ = ["prefix_function", "find_all"]


def prefix_function(text: Sequence[object]) -> list[int]:
    """Item i is the length of the longest proper prefix that ends `text[:i + 1]`. O(n).

    Also known as: failure function, border array.

    >>> prefix_function("abaab")
    [0, 0, 1, 1, 2]
    """
    text = quick_symbols(text)
    borders = [0] * len(text)
    length = 0
    for index in range(1, len(text)):
        symbol = text[index]
        while text[length] != symbol:
            if not length:
                break
            length = borders[length - 1]
        else:
            length += 1
            borders[index] = length
    return borders


def find_all(text: Sequence[object], pattern: Sequence[object]) -> list[int]:
    """Each index at which `pattern` starts in `text`, overlaps included. O(n + m).

    Also known as: KMP, Knuth-Morris-Pratt, string matching.

    >>> find_all("ababa", "aba")
    [0, 2]
    """
    if not pattern:
        return list(range(len(text) + 1))
    if isinstance(text, str) and isinstance(pattern, str) and text.isascii():
        # A pattern that stays a string isn't ASCII, so it rightly matches nowhere.
        text, pattern = quick_symbols(text), quick_symbols(pattern)
    borders = prefix_function(pattern)
    last = len(pattern) - 1
    starts = []
    searched: Any = text
    can_skip = isinstance(text, (str, bytes)) and type(pattern) is type(text)
    head = pattern[:16] if can_skip else None
    index = length = 0
    while index < len(text):
        if not length and can_skip:
            # The built-in search is far quicker, but only linear for a short pattern.
            index = searched.find(head, index)
            if index < 0:
                break
        symbol = text[index]
        while pattern[length] != symbol:
            if not length:
                break
            length = borders[length - 1]
        else:
            if length == last:
                starts.append(index - last)
                length = borders[last]
            else:
                length += 1
        index += 1
    return starts
