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
