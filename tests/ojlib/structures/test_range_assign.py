from functools import partial
from math import inf

from tests.ojlib.range_trees import check_range_tree

from ojlib import RangeAssignMax, RangeAssignMin, RangeAssignSum


def test_against_a_list():
    changes = ["add", "assign"]
    check_range_tree(RangeAssignSum, sum, changes)
    for pool in range(-9, 10), [inf, -inf, 10**30, 0, 1]:
        check_range_tree(RangeAssignMin, partial(min, default=inf), changes, pool)
        check_range_tree(RangeAssignMax, partial(max, default=-inf), changes, pool)
