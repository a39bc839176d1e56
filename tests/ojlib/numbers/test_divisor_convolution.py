from math import gcd

from tests.ojlib.numbers.index_products import check_convolution

from ojlib.numbers.divisor_convolution import gcd_convolve, lcm_convolve


def test_against_a_loop_over_all_pairs():
    check_convolution(gcd_convolve, gcd, int)
    check_convolution(lcm_convolve, lambda i, j: i * j // (gcd(i, j) or 1), int)
