from functools import partial
from math import inf

from tests.ojlib.range_trees import check_range_tree

from ojlib import RangeAddMax, RangeAddMin


def test_against_a_list():
    for pool in range(-9, 10), [inf, -inf, 10**30, 0, 1]:
        check_range_tree(RangeAddMin, partial(min, default=inf), ["add"], pool)
        check_range_tree(RangeAddMax, partial(max, default=-inf), ["add"], pool)
