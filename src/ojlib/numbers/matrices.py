"""Products and powers of matrices, which are lists of rows."""

from __future__ import annotations

from collections.abc import Sequence
from operator import mul

from ojlib.numbers.packing import pack, unpack
from ojlib.running.interpreter import IS_PYPY


def matrix_product(
    a: Sequence[Sequence[int]], b: Sequence[Sequence[int]], mod: int | None = None
) -> list[list[int]]:
    """The product of integer matrices: exact, or modulo any mod >= 1. O(n^3).

    >>> matrix_product([[1, 2], [3, 4]], [[5], [6]])
    [[17], [39]]
    """
    columns = len(b[0]) if b else 0
    if any(len(row) != len(b) for row in a) or any(len(row) != columns for row in b):
        raise ValueError("each row of a needs one item for each of b's equal rows")
    if mod is not None:
        a = [[x % mod for x in row] for row in a]
        b = [[x % mod for x in row] for row in b]
        if not IS_PYPY and columns > 8:
            width = (len(b) * mod * mod).bit_length() // 8 + 1
            packed = [pack(row, width) for row in b]
            sums = (unpack(sum(map(mul, row, packed)), width, columns) for row in a)
            return [[x % mod for x in row] for row in sums]
    transposed = [[row[j] for row in b] for j in range(columns)]
    return [[_dot(row, column, mod) for column in transposed] for row in a]


def matrix_power(
    matrix: Sequence[Sequence[int]], exponent: int, mod: int | None = None
) -> list[list[int]]:
    """A square matrix to a power >= 0. O(n^3 log exponent).

    >>> matrix_power([[1, 1], [1, 0]], 10, 1000)
    [[89, 55], [55, 34]]
    """
    size = len(matrix)
    if exponent < 0 or any(len(row) != size for row in matrix):
        raise ValueError("a power needs a square matrix and an exponent >= 0")
    power = [
        [x if exponent else int(i == j) for j, x in enumerate(row)]
        for i, row in enumerate(matrix)
    ]
    if mod is not None:
        power = [[x % mod for x in row] for row in power]
    for bit in bin(exponent)[3:]:
        power = matrix_product(power, power, mod)
        if bit == "1":
            power = matrix_product(power, matrix, mod)
    return power


def _dot(row: Sequence[int], column: Sequence[int], mod: int | None) -> int:
    if not IS_PYPY or mod is not None and mod >> 31:
        total: int = sum(map(mul, row, column))
        return total if mod is None else total % mod
    total = 0
    if mod is None:
        for k in range(len(row)):
            total += row[k] * column[k]
        return total
    # Keep the total within a machine word, with neither a division nor a branch.
    square = mod * mod
    for k in range(len(row)):
        total += row[k] * column[k] - square
        total += total >> 63 & square
    return total % mod
