from tests.ojlib.random_inputs import cases, raises

from ojlib.numbers.integer_root import integer_root


def test_small_numbers():
    for degree in range(1, 10):
        for n in range(300):
            root = integer_root(n, degree)
            assert root**degree <= n < (root + 1) ** degree


def test_on_both_sides_of_a_power_also_past_the_range_of_floats():
    for rng, bits in cases(130, 2):
        root = rng.getrandbits(bits * rng.choice([1, 10])) + 1
        degree = rng.choice([1, 2, 3, 7, 64])
        assert integer_root(root**degree, degree) == root
        assert integer_root(root**degree - 1, degree) == root - 1
    assert integer_root(5, 10**18) == 1


def test_refusals():
    raises(ValueError, integer_root, -1, 3)
    raises(ValueError, integer_root, 4, 0)
