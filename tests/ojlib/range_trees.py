"""One comparison with a plain list, for all the trees that change a range."""

from tests.ojlib.random_inputs import bad_ranges, cases, raises, ranges


def check_range_tree(kind, fold, changes, pool=range(-9, 10)):
    """`fold` gives a range's result, and `changes` names the tree's methods."""
    for rng, n in cases(18, 2):
        values = rng.choice([[0] * n, rng.choices(pool, k=n)])
        tree = kind(iter(values) if any(values) else n)
        for _ in range(40):
            start, stop = rng.choice(ranges(n))
            change, amount, value = (
                rng.choice(changes),
                rng.randint(-9, 9),
                rng.choice(pool),
            )
            if change == "add":
                tree.add(start, stop, amount)
                values[start:stop] = [old + amount for old in values[start:stop]]
            else:
                tree.assign(start, stop, value)
                values[start:stop] = [value] * (stop - start)
            if start < n and rng.random() < 0.2:
                tree[start] = values[start] = rng.choice(pool)
            start, stop = rng.choice(ranges(n))
            assert tree.query(start, stop) == fold(values[start:stop])
        assert len(tree) == n and list(tree) == values
        for start, stop in bad_ranges(n):
            raises(IndexError, tree.query, start, stop)
            for change in changes:
                raises(IndexError, getattr(tree, change), start, stop, 1)
        raises(IndexError, tree.__setitem__, n, 1)
