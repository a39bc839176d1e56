from functools import reduce
from math import gcd

from tests.ojlib.random_inputs import bad_ranges, cases, integers, raises, ranges

from ojlib.structures.sparse_table import SparseTable


def test_every_range():
    for rng, n in cases(18, 3):
        values = integers(rng, n, 0, 12)
        for combine in (min, max, gcd, lambda a, b: a or b):
            table = SparseTable(iter(values), combine)
            assert len(table) == n
            for start, stop in ranges(n) + bad_ranges(n):
                if 0 <= start < stop <= n:
                    expected = reduce(combine, values[start:stop])
                    assert table.query(start, stop) == expected
                else:
                    raises(IndexError, table.query, start, stop)


def test_ranges_over_many_blocks():
    for rng, _ in cases(0, 20):
        values = [rng.choice([0] * 30 + [i]) for i in range(rng.randint(30, 200))]
        table = SparseTable(values, lambda a, b: a or b)
        for start, stop in rng.sample(ranges(len(values)), 100):
            if start < stop:
                first = next(filter(None, values[start:stop]), 0)
                assert table.query(start, stop) == first
