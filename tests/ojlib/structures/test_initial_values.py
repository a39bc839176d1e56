from operator import add

from tests.ojlib.random_inputs import raises

from ojlib import FenwickTree, LazySegmentTree, SegmentTree


def test_the_trees_take_a_size():
    def act(amount, total, length):
        return total + amount * length

    for n in range(6):
        assert list(FenwickTree(n)) == [0] * n
        assert list(SegmentTree(n, min, 99)) == [99] * n
        tree = LazySegmentTree(n, add, 0, act, add, 0)
        tree.apply(0, n, 2)
        assert list(tree) == [2] * n
    raises(ValueError, FenwickTree, -1)
