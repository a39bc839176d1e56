"""Range queries under range updates."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from ojlib.structures.tree_layout import build_nodes, first_failure

T = TypeVar("T")
U = TypeVar("U")


class LazySegmentTree(Generic[T, U]):
    """A list that updates and combines any range. O(n) to build, O(log n) an operation.

    `combine` and `identity` are as in `SegmentTree`. `act(update, value, length)` is
    the combined `value` of `length` items after each took `update`.
    `compose(later, earlier)` is one update that does both. Nothing needs to commute.
    An update may be anything but None.

    >>> from operator import add
    >>> tree = LazySegmentTree([1, 2, 3, 4], add, 0, lambda u, v, n: v + u * n, add)
    >>> tree.apply(1, 4, 10)
    >>> tree.query(0, 3), tree[3], tree.max_stop(0, lambda total: total < 20)
    (26, 14, 2)
    """

    def __init__(
        self,
        values: Iterable[T],
        combine: Callable[[T, T], T],
        identity: T,
        act: Callable[[U, T, int], T],
        compose: Callable[[U, U], U],
    ) -> None:
        leaves = list(values)
        self._length = len(leaves)
        self._nodes = build_nodes(leaves, combine, identity)
        self._size = len(self._nodes) >> 1
        self._height = self._size.bit_length() - 1
        # The update that an inner node has taken and its children haven't.
        self._pending: list[Any] = [None] * self._size
        self._combine = combine
        self._identity = identity
        self._act = act
        self._compose = compose

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int) -> T:
        return self.query(index, index + 1)

    def __setitem__(self, index: int, value: T) -> None:
        self._check(index, index + 1)
        leaf = self._size + index
        self._descend(leaf, self._height, 0)
        self._nodes[leaf] = value
        self._recombine(leaf, self._height)

    def apply(self, start: int, stop: int, update: U) -> None:
        """Update each value in [start, stop)."""
        self._check(start, stop)
        if start == stop:
            return
        first, last = self._size + start, self._size + stop - 1
        fork = (first ^ last).bit_length()
        carried = self._descend(first, self._height, fork)
        nodes = self._nodes
        if fork:
            self._descend(last, fork - 1, 0, carried, update, 0)
            nodes[last] = self._act(update, nodes[last], 1)
            self._recombine(last, fork - 1)
            self._descend(first, fork - 1, 0, carried, update, 1)
        nodes[first] = self._act(update, nodes[first], 1)
        self._recombine(first, self._height)

    def query(self, start: int, stop: int) -> T:
        """The values in [start, stop) combined in order; `identity` if it is empty."""
        self._check(start, stop)
        if start == stop:
            return self._identity
        # Pending updates act on the two partial results, so that nothing is pushed.
        nodes, pending = self._nodes, self._pending
        combine, act = self._combine, self._act
        first, last = self._size + start, self._size + stop - 1
        left = nodes[first]
        if first != last:
            right = nodes[last]
            width = left_length = right_length = 1
            while first ^ last != 1:
                if not first & 1:
                    left = combine(left, nodes[first + 1])
                    left_length += width
                if last & 1:
                    right = combine(nodes[last - 1], right)
                    right_length += width
                first >>= 1
                last >>= 1
                width += width
                if pending[first] is not None:
                    left = act(pending[first], left, left_length)
                if pending[last] is not None:
                    right = act(pending[last], right, right_length)
            left = combine(left, right)
        while first > 1:
            first >>= 1
            if pending[first] is not None:
                left = act(pending[first], left, stop - start)
        return left

    def max_stop(self, start: int, holds: Callable[[T], object]) -> int:
        """The greatest `stop` with `holds(query(start, stop))`.

        `holds` must accept `identity`, and once false stay false as the range grows.
        """
        self._check(start, start)
        leaf = start < self._length and self._search(start, 1, self._combine, holds)
        return leaf - self._size if leaf else self._length

    def min_start(self, stop: int, holds: Callable[[T], object]) -> int:
        """The least `start` with `holds(query(start, stop))`; see `max_stop`."""
        self._check(stop, stop)
        combine = self._combine
        leaf = stop and self._search(stop - 1, -1, lambda a, b: combine(b, a), holds)
        return leaf - self._size + 1 if leaf else 0

    def _check(self, start: int, stop: int) -> None:
        if not 0 <= start <= stop <= self._length:
            raise IndexError(f"[{start}, {stop}) is no range in [0, {self._length})")

    def _search(
        self,
        index: int,
        step: int,
        extend: Callable[[T, T], T],
        holds: Callable[[T], object],
    ) -> int:
        leaf = self._size + index
        for level in range(self._height, 0, -1):
            self._push(leaf >> level)
        return first_failure(
            self._nodes, leaf, step, extend, self._identity, holds, self._push
        )

    def _push(self, node: int) -> None:
        nodes, pending = self._nodes, self._pending
        update = pending[node]
        if update is not None:
            pending[node] = None
            width = self._size >> node.bit_length()
            for child in (2 * node, 2 * node + 1):
                nodes[child] = self._act(update, nodes[child], width)
                if width > 1:
                    own = pending[child]
                    pending[child] = (
                        update if own is None else self._compose(update, own)
                    )

    def _descend(
        self,
        leaf: int,
        top: int,
        bottom: int,
        carried: Any = None,
        update: Any = None,
        side: int = -1,
    ) -> Any:
        """Clear the pending updates above `leaf`, from level `top` to `bottom`.

        They are carried down as one, and handed to the siblings of the path; those on
        `side` (0 left, 1 right) take `update` too. The path awaits `_recombine`.
        """
        nodes, pending = self._nodes, self._pending
        act, compose = self._act, self._compose
        level = top
        while level:
            own = pending[leaf >> level]
            if own is not None:
                pending[leaf >> level] = None
                carried = own if carried is None else compose(carried, own)
            if level == bottom:
                return carried
            level -= 1
            sibling = leaf >> level ^ 1
            handed = carried
            if sibling & 1 == side:
                handed = update if carried is None else compose(update, carried)
            if handed is not None:
                nodes[sibling] = act(handed, nodes[sibling], 1 << level)
                if level:
                    own = pending[sibling]
                    pending[sibling] = handed if own is None else compose(handed, own)
        if carried is not None:
            nodes[leaf] = act(carried, nodes[leaf], 1)
        return None

    def _recombine(self, node: int, levels: int) -> None:
        nodes, combine = self._nodes, self._combine
        value = nodes[node]
        for _ in range(levels):
            if node & 1:
                value = combine(nodes[node - 1], value)
            else:
                value = combine(value, nodes[node + 1])
            node >>= 1
            nodes[node] = value
