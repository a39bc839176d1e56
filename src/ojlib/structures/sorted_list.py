"""A sorted list and set, as short buckets under a Fenwick tree of their sizes."""

from __future__ import annotations

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

from ojlib.running.interpreter import IS_PYPY

__all__ = ["SortedList", "SortedSet"]

T = TypeVar("T", bound=Any)

# A bucket is halved at twice this size. CPython shifts list items faster.
_BUCKET_SIZE = 512 if IS_PYPY else 768


class SortedList(Generic[T]):
    """Values in ascending order, with repeats.

    O(log n) an operation up to millions of values, plus a shift within one bucket.

    Also known as: multiset, order statistic tree, double-ended priority queue.

    >>> values = SortedList([5, 1, 5])
    >>> values.add(3)
    >>> values[1], values.bisect_left(5), values.at_most(4), values.pop(), values
    (3, 2, 3, 5, SortedList([1, 3, 5]))
    """

    def __init__(self, values: Iterable[T] = ()) -> None:
        ordered = sorted(values)
        self._length = len(ordered)
        starts = range(0, len(ordered), _BUCKET_SIZE)
        self._buckets = [ordered[i : i + _BUCKET_SIZE] for i in starts]
        self._maxima = [bucket[-1] for bucket in self._buckets]
        # Empty until an index is asked for, and again when the buckets change.
        self._sizes: list[int] = []

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        return (value for bucket in self._buckets for value in bucket)

    def __reversed__(self) -> Iterator[T]:
        return (value for bucket in self._buckets[::-1] for value in bucket[::-1])

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self)})"

    def __contains__(self, value: T) -> bool:
        place = bisect_left(self._maxima, value)
        if place == len(self._maxima):
            return False
        bucket = self._buckets[place]
        return not value < bucket[bisect_left(bucket, value)]

    def __getitem__(self, index: int) -> T:
        place, offset = self._locate(index)
        return self._buckets[place][offset]

    def add(self, value: T) -> None:
        maxima = self._maxima
        place = bisect_right(maxima, value)
        if place < len(maxima):
            bucket = self._buckets[place]
            insort(bucket, value)
        elif maxima:
            place -= 1
            bucket = self._buckets[place]
            bucket.append(value)
            maxima[place] = value
        else:
            bucket = [value]
            self._buckets.append(bucket)
            maxima.append(value)
        self._length += 1
        if len(bucket) > 2 * _BUCKET_SIZE:
            self._buckets.insert(place + 1, bucket[_BUCKET_SIZE:])
            del bucket[_BUCKET_SIZE:]
            maxima.insert(place, bucket[-1])
            self._sizes = []
        elif self._sizes:
            self._resize(place, 1)

    def discard(self, value: T) -> bool:
        """Remove one copy of `value`, and say whether there was one."""
        place = bisect_left(self._maxima, value)
        if place == len(self._maxima):
            return False
        bucket = self._buckets[place]
        offset = bisect_left(bucket, value)
        if value < bucket[offset]:
            return False
        self._take(place, offset)
        return True

    def pop(self, index: int = -1) -> T:
        place, offset = self._locate(index)
        return self._take(place, offset)

    def bisect_left(self, value: T) -> int:
        """How many values are less than `value`."""
        if IS_PYPY:
            return self._rank(value, False)
        place = bisect_left(self._maxima, value)
        if place == len(self._maxima):
            return self._length
        return self._count_before(place) + bisect_left(self._buckets[place], value)

    def bisect_right(self, value: T) -> int:
        """How many values are at most `value`."""
        if IS_PYPY:
            return self._rank(value, True)
        place = bisect_right(self._maxima, value)
        if place == len(self._maxima):
            return self._length
        return self._count_before(place) + bisect_right(self._buckets[place], value)

    def count(self, value: T) -> int:
        return self.bisect_right(value) - self.bisect_left(value)

    def at_least(self, value: T, default: Any = None) -> Any:
        """The least value that is `value` or more, else `default`."""
        place = bisect_left(self._maxima, value)
        if place == len(self._maxima):
            return default
        bucket = self._buckets[place]
        return bucket[bisect_left(bucket, value)]

    def at_most(self, value: T, default: Any = None) -> Any:
        """The greatest value that is `value` or less, else `default`."""
        place = bisect_right(self._maxima, value)
        if place < len(self._maxima):
            bucket = self._buckets[place]
            offset = bisect_right(bucket, value)
            if offset:
                return bucket[offset - 1]
        return self._maxima[place - 1] if place else default

    def _rank(self, value: T, with_equal: bool) -> int:
        # PyPy inlines no call of a function that loops, so both searches stand here.
        row = self._maxima
        place, stop = 0, len(row)
        while place < stop:
            middle = (place + stop) >> 1
            if not value < row[middle] if with_equal else row[middle] < value:
                place = middle + 1
            else:
                stop = middle
        if place == len(row):
            return self._length
        row = self._buckets[place]
        offset, stop = 0, len(row)
        while offset < stop:
            middle = (offset + stop) >> 1
            if not value < row[middle] if with_equal else row[middle] < value:
                offset = middle + 1
            else:
                stop = middle
        return self._count_before(place) + offset

    def _take(self, place: int, offset: int) -> T:
        bucket = self._buckets[place]
        value = bucket.pop(offset)
        self._length -= 1
        if bucket:
            self._maxima[place] = bucket[-1]
            if self._sizes:
                self._resize(place, -1)
        else:
            del self._buckets[place], self._maxima[place]
            self._sizes = []
        return value

    def _index_sizes(self) -> list[int]:
        # Padded to a power of two, so that `_locate` needs no check of bounds.
        sizes = [len(bucket) for bucket in self._buckets]
        sizes += [0] * ((1 << (len(sizes) - 1).bit_length()) - len(sizes))
        for node in range(len(sizes) - 1):
            sizes[node | (node + 1)] += sizes[node]
        self._sizes = sizes
        return sizes

    def _resize(self, place: int, change: int) -> None:
        sizes = self._sizes
        stop = len(sizes)
        while place < stop:
            sizes[place] += change
            place |= place + 1

    def _count_before(self, place: int) -> int:
        sizes = self._sizes or self._index_sizes()
        count = 0
        while place:
            node = place - 1
            count += sizes[node]
            place &= node
        return count

    def _locate(self, index: int) -> tuple[int, int]:
        length, buckets = self._length, self._buckets
        if not -length <= index < length:
            raise IndexError(f"index {index} is outside {length} values")
        if index < 0:
            index += length
        if index < len(buckets[0]):
            return 0, index
        if length - index <= len(buckets[-1]):
            return len(buckets) - 1, index - length
        sizes = self._sizes or self._index_sizes()
        node = -1
        step = len(sizes) >> 1
        while step:
            size = sizes[node + step]
            if size <= index:
                index -= size
                node += step
            step >>= 1
        return node + 1, index


class SortedSet(SortedList, Generic[T]):  # type: ignore[type-arg]
    """A `SortedList` without repeats. It hashes nothing. O(log n) an operation.

    Also known as: ordered set, TreeSet, std::set, balanced binary search tree.

    >>> values = SortedSet([5, 1, 5])
    >>> values.add(1)
    >>> values
    SortedSet([1, 5])
    """

    def __init__(self, values: Iterable[T] = ()) -> None:
        ordered = sorted(values)
        super().__init__(
            ordered[:1] + [b for a, b in zip(ordered, ordered[1:]) if a < b]
        )

    def add(self, value: T) -> None:
        maxima = self._maxima
        if not maxima or maxima[-1] < value or value not in self:
            SortedList.add(self, value)
