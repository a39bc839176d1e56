"""Sums over subsets and supersets, of lists that are indexed by bit masks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import add, sub

from ojlib.running.interpreter import IS_PYPY

__all__ = [
    "inverse_subset_sums",
    "inverse_superset_sums",
    "subset_sums",
    "superset_sums",
]


def subset_sums(
    values: Sequence[int],
    mod: int | None = None,
    *,
    combine: Callable[[int, int], int] = add,
) -> list[int]:
    """For each mask, the sum of the values at its submasks. O(n log n).

    The length n is a power of two. `combine` may be any operation in which order
    doesn't matter, such as `max`. `mod` reduces only the results.

    Also known as: SOS DP, sum over subsets, zeta transform.

    >>> subset_sums([1, 5, 2, 3]), subset_sums([1, 5, 2, 3], combine=max)
    ([1, 6, 3, 11], [1, 5, 2, 5])
    """
    check_masks(values)
    sums = list(values)
    fold_subsets(sums, combine)
    return sums if mod is None else [x % mod for x in sums]


def superset_sums(
    values: Sequence[int],
    mod: int | None = None,
    *,
    combine: Callable[[int, int], int] = add,
) -> list[int]:
    """For each mask, the sum of the values at the masks that hold it. O(n log n).

    The length n is a power of two, and `combine` is as in `subset_sums`.

    Also known as: SOS DP, sum over supersets, superset zeta transform.

    >>> superset_sums([1, 5, 2, 3])
    [11, 8, 5, 3]
    """
    # Reversing the list complements every mask.
    return subset_sums(values[::-1], mod, combine=combine)[::-1]


def inverse_subset_sums(sums: Sequence[int], mod: int | None = None) -> list[int]:
    """The values that have these `subset_sums`. O(n log n).

    Also known as: Moebius transform, Mobius transform, inclusion-exclusion.

    >>> inverse_subset_sums([1, 6, 3, 11])
    [1, 5, 2, 3]
    """
    return subset_sums(sums, mod, combine=sub)


def inverse_superset_sums(sums: Sequence[int], mod: int | None = None) -> list[int]:
    """The values that have these `superset_sums`. O(n log n).

    Also known as: superset Moebius transform, inclusion-exclusion.

    >>> inverse_superset_sums([11, 8, 5, 3])
    [1, 5, 2, 3]
    """
    return superset_sums(sums, mod, combine=sub)


def check_masks(values: Sequence[int]) -> None:
    if len(values) & (len(values) - 1):
        raise ValueError(
            f"a value for each mask makes a power of two, not {len(values)}: "
            f"pad the list to {1 << len(values).bit_length()}"
        )


def fold_subsets(values: list[int], combine: Callable[[int, int], int]) -> None:
    """For each bit in turn, combine each value with that of the mask without it."""
    size = len(values)
    if not IS_PYPY:
        # Each pass moves the lowest bit to the top, so that slices do all the work.
        for _ in range(size.bit_length() - 1):
            without = values[::2]
            values[:] = without + list(map(combine, values[1::2], without))
        return
    bit = 1
    if size.bit_length() % 2 == 0:
        for i in range(0, size, 2):
            values[i + 1] = combine(values[i + 1], values[i])
        bit = 2
    # Two bits a pass halves the trips through memory.
    while bit < size:
        for k in range(size >> 2):
            i = k + 3 * (k & -bit)
            x0, x2 = values[i], values[i + 2 * bit]
            values[i + bit] = x1 = combine(values[i + bit], x0)
            values[i + 2 * bit] = combine(x2, x0)
            values[i + 3 * bit] = combine(combine(values[i + 3 * bit], x2), x1)
        bit <<= 2
