from operator import add

from tests.ojlib.random_inputs import (
    bad_ranges,
    cases,
    check_searches,
    integers,
    raises,
    ranges,
)

from ojlib.structures.lazy_segment_tree import LazySegmentTree


def recode(letters, word, length):
    assert len(word) == length or letters == "abc"
    return word.translate(str.maketrans("abc", letters))


def test_recoding_and_joining_where_nothing_commutes():
    for rng, n in cases(19, 4):
        words = rng.choices("abc", k=n)
        tree = LazySegmentTree(
            words, add, "", recode, lambda f, g: recode(f, g, 3), "abc"
        )
        for step in range(20):
            start, stop = rng.choice(ranges(n))
            letters = "".join(rng.sample("abc", 3))
            tree.apply(start, stop, letters)
            words[start:stop] = recode(
                letters, "".join(words[start:stop]), stop - start
            )
            if start < n and step % 5 == 0:
                tree[start] = words[start] = rng.choice("abc")
            if step % 7 == 6:
                for start, stop in ranges(n):
                    assert tree.query(start, stop) == "".join(words[start:stop])
                check_searches(tree, words, rng.randint(0, n))
        assert (len(tree), list(tree)) == (n, words)


def assign(value, total, length):
    return total if value is None else value * length


def test_assigning_zero_is_an_update():
    for rng, n in cases(12, 4):
        values = integers(rng, n)
        tree = LazySegmentTree(
            values, add, 0, assign, lambda u, old: old if u is None else u, None
        )
        for _ in range(30):
            start, stop = rng.choice(ranges(n))
            value = rng.randint(0, 1)
            tree.apply(start, stop, value)
            values[start:stop] = [value] * (stop - start)
            start, stop = rng.choice(ranges(n))
            assert tree.query(start, stop) == sum(values[start:stop])


def test_a_no_update_that_updates_is_refused():
    raises(ValueError, LazySegmentTree, [5], add, 0, assign, max, -1)


def test_bad_indices():
    tree = LazySegmentTree("abc", add, "", recode, add, "abc")
    for start, stop in bad_ranges(3):
        raises(IndexError, tree.query, start, stop)
        raises(IndexError, tree.apply, start, stop, "abc")
    raises(IndexError, tree.__setitem__, 3, "a")
