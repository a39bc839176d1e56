from tests.ojlib.random_inputs import raises

from ojlib.numbers.discrete_log import discrete_log


def test_against_listing_the_powers():
    for mod in [*range(1, 30), 64, 72, 101]:
        for base in range(-1, mod):
            first = {pow(base, k, mod): k for k in range(2 * mod, -1, -1)}
            for target in range(mod + 1):
                assert discrete_log(base, target, mod) == first.get(target % mod)


def test_a_large_modulus_and_a_bad_one():
    assert discrete_log(3, pow(3, 998244351, 998244353), 998244353) == 998244351
    raises(ValueError, discrete_log, 2, 1, 0)
