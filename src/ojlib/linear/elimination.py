"""What Gaussian elimination answers: solutions, ranks and inverses."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ojlib.linear.modular_echelon import back_substitute, modular_echelon
from ojlib.linear.real_echelon import real_echelon

__all__ = ["matrix_inverse", "matrix_rank", "solve_linear"]


def solve_linear(
    matrix: Sequence[Sequence[Any]], target: Sequence[Any], mod: int | None = None
) -> tuple[list[Any], list[list[Any]]] | None:
    """`(x, kernel)` such that the matrix times x is `target`, or None. O(n m rank).

    Adding multiples of the kernel's vectors to x gives all the solutions, so x is the
    only one if the kernel is empty. `mod` is a prime; for 2, `solve_xor` is far faster.

    With no `mod`, integers give exact fractions, which are slow past 50 unknowns. If
    any entry is a float, so is the result, and a pivot below 1e-11 of its column is 0.

    Also known as: Gaussian elimination, Gauss-Jordan, linear system, null space.

    >>> solve_linear([[1, 1], [1, -1]], [4.0, 1.0])
    ([2.5, 1.5], [])
    >>> solve_linear([[1, 2]], [3], 7), solve_linear([[1], [1]], [2, 3], 7)
    (([3, 0], [[5, 1]]), None)
    """
    unknowns = _count_columns(matrix)
    if len(target) != len(matrix):
        raise ValueError(f"{len(matrix)} rows need as many targets, not {len(target)}")
    augmented = [list(row) + [value] for row, value in zip(matrix, target)]
    reduced = _reduce(augmented, unknowns, 1, mod)
    if reduced is None:
        return None
    leads, free, rows = reduced
    # Zeros take the type of the other entries.
    zero = abs(rows[0][-1] * 0) if rows else 0
    solution = [zero] * unknowns
    kernel = [[zero] * unknowns for _ in free]
    for lead, row in zip(leads, rows):
        solution[lead] = row[-1]
    for i, vector in enumerate(kernel):
        vector[free[i]] = zero + 1
        for lead, row in zip(leads, rows):
            vector[lead] = zero - row[i] if mod is None else -row[i] % mod
    return solution, kernel


def matrix_rank(matrix: Sequence[Sequence[Any]], mod: int | None = None) -> int:
    """How many of the rows are independent, modulo a prime or not. O(n m rank).

    Numbers are treated as in `solve_linear`. For mod 2, `XorBasis` is far faster.

    Also known as: Gaussian elimination, row reduction.

    >>> matrix_rank([[1, 2], [3, 1]]), matrix_rank([[1, 2], [3, 1]], 5)
    (2, 1)
    """
    columns = _count_columns(matrix)
    if mod is None:
        return len(real_echelon(matrix, columns)[0])
    return len(modular_echelon(matrix, mod)[0])


def matrix_inverse(
    matrix: Sequence[Sequence[Any]], mod: int | None = None
) -> list[list[Any]] | None:
    """The inverse of a square matrix, modulo a prime or not, or None. O(n^3).

    Numbers are treated as in `solve_linear`.

    Also known as: inverse matrix, Gauss-Jordan.

    >>> matrix_inverse([[1, 2], [3, 4]], 7), matrix_inverse([[1, 2], [2, 4]])
    ([[5, 1], [5, 3]], None)
    """
    size = len(matrix)
    if _count_columns(matrix) != size:
        raise ValueError("only a square matrix has an inverse")
    augmented = [list(row) + [0] * size for row in matrix]
    for i in range(size):
        augmented[i][size + i] = 1
    reduced = _reduce(augmented, size, size, mod)
    if reduced is None or reduced[1]:
        return None
    leads, _, rows = reduced
    by_lead = dict(zip(leads, rows))
    return [by_lead[lead] for lead in range(size)]


def _count_columns(matrix: Sequence[Sequence[Any]]) -> int:
    columns = len(matrix[0]) if matrix else 0
    for row in matrix:
        if len(row) != columns:
            raise ValueError(f"the matrix has rows of {columns} and {len(row)} items")
    return columns


def _reduce(
    augmented: list[list[Any]], unknowns: int, sides: int, mod: int | None
) -> tuple[list[int], list[int], list[list[Any]]] | None:
    """The leading and the free columns, and the reduced rows without their leading
    columns. None if some row says that 0 equals a right-hand side that isn't 0.
    """
    if mod is None:
        rows, leads = real_echelon(augmented, unknowns)
    else:
        rows, leads, _ = modular_echelon(augmented, mod)
    if leads and max(leads) >= unknowns:
        return None
    free = sorted(set(range(unknowns)) - set(leads))
    columns = free + list(range(unknowns, unknowns + sides))
    if mod is None:
        return leads, free, [[row[column] for column in columns] for row in rows]
    return leads, free, back_substitute(rows, leads, columns, mod)
