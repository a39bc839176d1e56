from tests.ojlib.random_inputs import bad_ranges, cases, integers, raises, ranges

from ojlib.structures.fenwick_tree import FenwickTree


def test_every_range_after_updates():
    for rng, n in cases(20):
        values = integers(rng, n)
        tree = FenwickTree(values)
        for index in rng.choices(range(n), k=n):
            tree.add(index, 3)
            values[index] += 3
            tree[n - 1 - index] = values[n - 1 - index] = rng.randint(-9, 9)
        assert (len(tree), list(tree)) == (n, values)
        for start, stop in ranges(n):
            assert tree.query(start, stop) == sum(values[start:stop])


def test_max_stop():
    for rng, n in cases(20):
        values = integers(rng, n, 0, 2)
        tree = FenwickTree(values)
        for limit in range(sum(values) + 2):
            stops = [stop for stop in range(n + 1) if sum(values[:stop]) <= limit]
            assert tree.max_stop(limit) == stops[-1]


def test_bad_indices():
    tree = FenwickTree([1, 2, 3])
    for start, stop in bad_ranges(3):
        raises(IndexError, tree.query, start, stop)
    for index in (-1, 3):
        raises(IndexError, tree.add, index, 1)
