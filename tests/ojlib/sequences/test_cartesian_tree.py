from tests.ojlib.random_inputs import LONG, cases, integers

from ojlib import cartesian_tree


def parents_of(values, start, stop, parent):
    if start == stop:
        return []
    root = min(range(start, stop), key=values.__getitem__)
    left = parents_of(values, start, root, root)
    return [*left, parent, *parents_of(values, root + 1, stop, root)]


def test_against_splitting_at_the_least():
    for rng, n in cases(15):
        values = integers(rng, n, 0, 6)
        assert cartesian_tree(values) == parents_of(values, 0, n, -1)


def test_a_long_path():
    assert cartesian_tree(range(LONG)) == list(range(-1, LONG - 1))
