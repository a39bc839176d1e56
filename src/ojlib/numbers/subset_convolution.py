"""Convolution over the ways to split a set in two."""

from __future__ import annotations

from collections.abc import Sequence
from operator import add, sub

from ojlib.numbers.bitwise_convolution import pad_to_masks
from ojlib.numbers.modulus import as_constant
from ojlib.numbers.subset_sums import fold_subsets

__all__ = ["subset_convolve"]


def subset_convolve(
    a: Sequence[int], b: Sequence[int], mod: int | None = None
) -> list[int]:
    """The list whose k-th item sums `a[i] * b[k ^ i]` over the submasks i of k.
    O(n log^2 n) time and O(n log n) memory.

    It is exact, or modulo any mod >= 1. The lists are padded to one power of two.

    Also known as: subset convolution, subset sum convolution, set power series.

    >>> subset_convolve([1, 2, 3, 4], [5, 6, 7, 8])
    [5, 16, 22, 60]
    """
    # Two masks split their union just if their counts of bits add up to its count. So
    # this is an or-convolution of polynomials, whose degrees count bits.
    a, b = pad_to_masks(a, b)
    size, degrees = len(a), len(a).bit_length()
    counts = [0] * size
    for mask in range(1, size):
        counts[mask] = counts[mask >> 1] + (mask & 1)
    layers, others = _sums_by_count(a, counts, mod), _sums_by_count(b, counts, mod)
    x, y = [0] * degrees, [0] * degrees
    for mask in range(size):
        count = counts[mask]
        for k in range(count + 1):
            x[k], y[k] = layers[k][mask], others[k][mask]
            if mod is not None:
                x[k] %= as_constant(mod)
                y[k] %= as_constant(mod)
        # Degrees below the count never reach a result, and those past twice it are 0.
        for k in range(count, min(2 * count + 1, degrees)):
            total = 0
            for i in range(k - count, count + 1):
                total += x[i] * y[k - i]
                if mod is not None:
                    total %= as_constant(mod)
            layers[k][mask] = total
    for layer in layers:
        fold_subsets(layer, sub)
    sums = [layers[counts[mask]][mask] for mask in range(size)]
    return sums if mod is None else [total % mod for total in sums]


def _sums_by_count(
    values: Sequence[int], counts: list[int], mod: int | None
) -> list[list[int]]:
    """`layers[k][mask]` sums the values at the submasks that have k bits."""
    layers = [[0] * len(values) for _ in range(len(values).bit_length())]
    for mask in range(len(values)):
        layers[counts[mask]][mask] = values[mask] if mod is None else values[mask] % mod
    for layer in layers:
        fold_subsets(layer, add)
    return layers
