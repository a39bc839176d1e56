from tests.ojlib.numbers.index_products import check_convolution, power_of_two

from ojlib.numbers.subset_convolution import subset_convolve


def test_against_a_loop_over_disjoint_pairs():
    def union(i, j):
        return None if i & j else i | j

    check_convolution(subset_convolve, union, power_of_two)
