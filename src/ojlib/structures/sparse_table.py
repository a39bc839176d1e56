"""Range queries in constant time, on values that don't change."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from ojlib.running.interpreter import IS_PYPY

__all__ = ["SparseTable"]

T = TypeVar("T", bound=Any)


class SparseTable(Generic[T]):
    """Combines any range of fixed values. O(n log n) to build, O(1) a query.

    `combine` must be associative and unharmed by overlap, as min, max, gcd, & and |
    are.

    Also known as: RMQ, range minimum query.

    >>> SparseTable([5, 2, 8, 6], min).query(2, 4)
    6
    """

    def __init__(self, values: Iterable[T], combine: Callable[[T, T], T]) -> None:
        row = list(values)
        self._length = len(row)
        self._combine = combine
        if IS_PYPY:
            row = self._split_into_blocks(row)
        self._rows = [row]
        width = 1
        while width < len(row):
            if IS_PYPY:
                last, row = row, row[:-width]
                for i in range(len(row)):
                    row[i] = combine(row[i], last[i + width])
            # On CPython a comparison is several times quicker than a call of min.
            elif combine is min:
                row = [b if b < a else a for a, b in zip(row, row[width:])]
            elif combine is max:
                row = [b if b > a else a for a, b in zip(row, row[width:])]
            else:
                row = list(map(combine, row, row[width:]))
            self._rows.append(row)
            width *= 2

    def __len__(self) -> int:
        return self._length

    def query(self, start: int, stop: int) -> T:
        """The values in [start, stop) combined. The range can't be empty."""
        if not 0 <= start < stop <= self._length:
            raise IndexError(f"[{start}, {stop}) is empty or not in [0, {len(self)})")
        if IS_PYPY:
            first, last = start >> 4, (stop - 1) >> 4
            if first == last:
                return self._within_block(start, stop)
            result = self._to_block_stop[start]
            if first + 1 < last:
                level = (last - first - 1).bit_length() - 1
                row = self._rows[level]
                between = self._combine(row[first + 1], row[last - (1 << level)])
                result = self._combine(result, between)
            return self._combine(result, self._from_block_start[stop - 1])
        level = (stop - start).bit_length() - 1
        row = self._rows[level]
        a, b = row[start], row[stop - (1 << level)]
        if self._combine is min:
            return b if b < a else a
        return self._combine(a, b)

    def _split_into_blocks(self, values: list[T]) -> list[T]:
        """Each block of 16 values combined.

        Memory is what costs PyPy most, so there the table has only whole blocks.
        """
        self._values = values
        self._from_block_start = forward = values[:]
        self._to_block_stop = backward = values[:]
        for i in range(len(values)):
            if i & 15:
                forward[i] = self._combine(forward[i - 1], values[i])
        for i in range(len(values) - 1, 0, -1):
            if i & 15:
                backward[i - 1] = self._combine(values[i - 1], backward[i])
        return backward[::16]

    def _within_block(self, start: int, stop: int) -> T:
        result = self._values[start]
        for i in range(start + 1, stop):
            result = self._combine(result, self._values[i])
        return result
