from operator import add

from tests.ojlib.random_inputs import bad_ranges, cases, raises, ranges

from ojlib import AssignSegmentTree


def test_against_joining_strings():
    for rng, n in cases(18, 3):
        letters = rng.choice([[""] * n, rng.choices("abc", k=n)])
        tree = AssignSegmentTree(letters if any(letters) else n, add, "")
        for letter in "defghijklmnopqrstuvwxyz":
            start, stop = rng.choice(ranges(n))
            tree.assign(start, stop, letter)
            letters[start:stop] = letter * (stop - start)
            if start < n and rng.random() < 0.2:
                tree[start] = letters[start] = "!"
            start, stop = rng.choice(ranges(n))
            assert tree.query(start, stop) == "".join(letters[start:stop])
        assert len(tree) == n and list(tree) == letters
        for start, stop in bad_ranges(n):
            raises(IndexError, tree.assign, start, stop, "")
