from operator import add

from tests.ojlib.random_inputs import (
    bad_ranges,
    cases,
    check_searches,
    integers,
    raises,
    ranges,
)

from ojlib.structures.segment_tree import SegmentTree


def test_joining_strings_which_does_not_commute():
    for rng, n in cases(18, 4):
        words = rng.choices(["", "a", "b", "cd"], k=n)
        tree = SegmentTree(iter(words), add, "")
        for index in rng.choices(range(n), k=n // 2):
            tree[index] = words[index] = rng.choice(["", "x", "yz"])
        assert (len(tree), list(tree)) == (n, words)
        for start, stop in ranges(n):
            assert tree.query(start, stop) == "".join(words[start:stop])
        check_searches(tree, words, rng.randint(0, n + 2))


def test_minima_where_an_update_can_stop_early():
    for rng, n in cases(17, 3):
        values = integers(rng, n)
        tree = SegmentTree(values, min, 99)
        for index in rng.choices(range(n), k=n):
            tree[index] = values[index] = rng.randint(-9, 9)
            for start, stop in ranges(n):
                assert tree.query(start, stop) == min(values[start:stop], default=99)


def test_a_value_changed_in_place_and_set_again():
    tree = SegmentTree([[1], [9], [5], [9]], min, [99])
    value = tree[0]
    value[0] = 7
    tree[0] = value
    assert tree.query(0, 4) == [5]


def test_bad_indices():
    tree = SegmentTree([1, 2, 3], add, 0)
    for start, stop in bad_ranges(3):
        raises(IndexError, tree.query, start, stop)
    for index in (-1, 4):
        raises(IndexError, tree.__setitem__, index, 1)
        raises(IndexError, tree.max_stop, index, bool)
        raises(IndexError, tree.min_start, index, bool)
