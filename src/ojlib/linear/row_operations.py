"""The innermost loop of matrix products and of elimination on PyPy."""

from __future__ import annotations

from collections.abc import Sequence

from ojlib.numbers.modulus import as_constant

__all__: list[str] = []


def add_multiples(
    row: list[int],
    factors: Sequence[int],
    others: Sequence[list[int]],
    start: int,
    mod: int,
) -> None:
    """Add each of `others` times its factor to `row`, from column `start` on.

    All the numbers are remainders modulo `mod`.
    """
    # Four products share one reduction, where their sum fits a machine word.
    grouped = len(others) & -4 if mod < 1_500_000_000 else 0
    for i in range(0, grouped, 4):
        a, b, c, d = factors[i], factors[i + 1], factors[i + 2], factors[i + 3]
        w, x, y, z = others[i], others[i + 1], others[i + 2], others[i + 3]
        k = start if a or b or c or d else len(row)
        while 0 <= k < len(row):
            total = row[k] + a * w[k] + b * x[k] + c * y[k] + d * z[k]
            row[k] = total % as_constant(mod)
            k += 1
    for i in range(grouped, len(others)):
        a, w = factors[i], others[i]
        for k in range(start, len(row)):
            row[k] = (row[k] + a * w[k]) % as_constant(mod)
