from tests.ojlib.random_inputs import bad_ranges, cases, raises, ranges

from ojlib import DualSegmentTree


def test_against_appending_to_strings():
    for rng, n in cases(18, 3):
        tree = DualSegmentTree(n, lambda later, earlier: earlier + later, "")
        words = [""] * n
        for letter in "abcdefghijkl":
            start, stop = rng.choice(ranges(n))
            tree.apply(start, stop, letter)
            words[start:stop] = [word + letter for word in words[start:stop]]
            assert len(tree) == n and list(tree) == words
        for start, stop in bad_ranges(n):
            raises(IndexError, tree.apply, start, stop, "")
