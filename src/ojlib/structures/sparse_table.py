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
        level = (stop - start).bit_length() - 1
        row = self._rows[level]
        a, b = row[start], row[stop - (1 << level)]
        if not IS_PYPY and self._combine is min:
            return b if b < a else a
        return self._combine(a, b)
