from tests.ojlib.range_trees import check_range_tree

from ojlib import RangeAddSum, RangeFenwickTree


def test_against_a_list():
    check_range_tree(RangeFenwickTree, sum, ["add"])
    check_range_tree(RangeAddSum, sum, ["add"], [0, 10**30])
