from operator import and_, or_, xor

from tests.ojlib.numbers.index_products import check_convolution, power_of_two
from tests.ojlib.random_inputs import cases, integers, raises

from ojlib.numbers.bitwise_convolution import (
    and_convolve,
    or_convolve,
    walsh_hadamard,
    xor_convolve,
)


def test_against_a_loop_over_all_pairs():
    for convolve, pair in (xor_convolve, xor), (and_convolve, and_), (or_convolve, or_):
        check_convolution(convolve, pair, power_of_two)


def test_the_transform_against_its_definition():
    for rng, bits in cases(6, 2):
        values = integers(rng, 1 << bits >> 1)
        assert walsh_hadamard(values) == [
            sum(x * (-1) ** bin(i & k).count("1") for i, x in enumerate(values))
            for k in range(len(values))
        ]
    raises(ValueError, walsh_hadamard, [1, 2, 3])
