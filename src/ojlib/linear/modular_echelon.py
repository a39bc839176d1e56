"""Gaussian elimination modulo a prime.

The rows come in one at a time. Each is cleared in the leading columns of the rows
before it, and is kept, scaled to lead with 1, if anything is left.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd

from ojlib.linear.row_operations import add_multiples
from ojlib.numbers.packing import pack, unpack
from ojlib.running.interpreter import IS_PYPY

__all__: list[str] = []


def modular_echelon(
    matrix: Sequence[Sequence[int]], mod: int
) -> tuple[list[list[int]], list[int], int]:
    """The rows that are kept, their leading columns, and the product of the pivots.

    It raises ValueError at a pivot with no inverse, which a prime never has.
    """
    rows: list[list[int]] = []
    leads: list[int] = []
    packed: list[int] = []
    product = 1 % mod
    width = _packed_width(len(matrix), mod)
    for given in matrix:
        if len(rows) == len(given):
            break
        row = [x % mod for x in given]
        if IS_PYPY:
            _clear(row, rows, leads, mod)
        else:
            row = _clear_packed(row, packed, leads, width, mod)
        lead = 0
        while lead < len(row) and not row[lead]:
            lead += 1
        if lead == len(row):
            continue
        if gcd(row[lead], mod) != 1:
            raise ValueError(f"elimination needs a prime modulus, not {mod}")
        product = product * row[lead] % mod
        inverse = pow(row[lead], -1, mod)
        rows.append([x * inverse % mod for x in row])
        leads.append(lead)
        if not IS_PYPY:
            packed.append(pack(rows[-1][::-1], width))
    return rows, leads, product


def back_substitute(
    rows: list[list[int]], leads: list[int], columns: Sequence[int], mod: int
) -> list[list[int]]:
    """Those columns of the rows, once each row is 0 in all the others' leads."""
    width = _packed_width(len(rows), mod)
    done: list[list[int]] = []
    packed: list[int] = []
    for i in range(len(rows) - 1, -1, -1):
        row = rows[i]
        factors = [-row[leads[j]] % mod for j in range(len(rows) - 1, i, -1)]
        part = [row[column] for column in columns]
        if IS_PYPY:
            add_multiples(part, factors, done, 0, mod)
        else:
            total = sum([x * y for x, y in zip(factors, packed)], pack(part, width))
            part = [x % mod for x in unpack(total, width, len(part))]
            packed.append(pack(part, width))
        done.append(part)
    return done[::-1]


def _clear(row: list[int], rows: list[list[int]], leads: list[int], mod: int) -> None:
    for first in range(0, len(rows), 4):
        # Each factor allows for the three before it, so that four rows go in one pass.
        group = rows[first : first + 4]
        factors = [0] * len(group)
        start = len(row)
        for i in range(len(group)):
            lead = leads[first + i]
            entry = row[lead]
            for j in range(i):
                entry += factors[j] * group[j][lead]
            factors[i] = -entry % mod
            start = min(start, lead)
        add_multiples(row, factors, group, start, mod)


def _clear_packed(
    row: list[int], packed: list[int], leads: list[int], width: int, mod: int
) -> list[int]:
    """A row is one big integer with column 0 highest, so leading zeros cost nothing."""
    bits = 8 * width
    digit = (1 << bits) - 1
    total = pack(row[::-1], width)
    for lead, other in zip(leads, packed):
        total += -(total >> (len(row) - 1 - lead) * bits & digit) % mod * other
    return [x % mod for x in unpack(total, width, len(row))[::-1]]


def _packed_width(count: int, mod: int) -> int:
    """The bytes that hold a remainder plus `count` products of two."""
    return ((count + 1) * mod * mod).bit_length() // 8 + 1
