"""An order of ranges in which their ends move little."""

from __future__ import annotations

from collections.abc import Sequence

from ojlib.sequences.ordering import sorted_indices

__all__ = ["mo_order"]


def mo_order(ranges: Sequence[Sequence[int]]) -> list[int]:
    """The indices of q pairs `(start, stop)`, in an order for a window to visit them.

    Within [0, n], the window's ends then move O(n sqrt(q)) steps in all. O(q log q).

    Also known as: Mo's algorithm, offline range queries.

    >>> mo_order([(7, 9), (0, 8), (1, 3), (6, 7)])
    [2, 1, 0, 3]
    """
    if not ranges:
        return []
    n = max(pair[1] for pair in ranges)
    width = int(1.3 * n / len(ranges) ** 0.5) + 1
    keys = []
    for pair in ranges:
        # The stops rise in one strip of starts, and fall in the next.
        strip = pair[0] // width
        keys.append(strip * (n + 1) + (n - pair[1] if strip & 1 else pair[1]))
    return sorted_indices(keys)
