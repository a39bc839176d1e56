"""The longest slice that two texts share."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from ojlib.strings.suffix_array import lcp_array, suffix_array

__all__ = ["longest_common_substring"]


def longest_common_substring(
    a: Sequence[Hashable], b: Sequence[Hashable]
) -> tuple[int, int, int]:
    """Its start in `a`, its start in `b` and its length; zeros for none. O(n log n).

    >>> longest_common_substring("banana", "cabana")
    (0, 2, 4)
    """
    codes: dict[Hashable, int] = {}
    joined = [0] * (len(a) + 1 + len(b))  # with a code between that matches no other
    for offset, text in ((0, a), (len(a) + 1, b)):
        for index in range(len(text)):
            joined[offset + index] = codes.setdefault(text[index], len(codes) + 1)
    both = bytes(joined) if len(codes) < 256 else joined
    suffixes = suffix_array(both)
    best = (0, 0, 0)
    for rank, length in enumerate(lcp_array(both, suffixes)):
        if length > best[2]:
            first, second = suffixes[rank], suffixes[rank + 1]
            if (first < len(a)) != (second < len(a)):
                best = (min(first, second), max(first, second) - len(a) - 1, length)
    return best
