from tests.ojlib.random_inputs import cases, integers, raises

from ojlib.numbers.floor_sum import floor_sum


def test_against_a_loop():
    for rng, n in cases(25, 40):
        top = rng.choice([1, 20, 10**20])
        divisor, (slope, intercept) = rng.randint(1, top), integers(rng, 2, -top, top)
        expected = sum((slope * i + intercept) // divisor for i in range(n))
        assert floor_sum(n, divisor, slope, intercept) == expected


def test_refusals():
    raises(ValueError, floor_sum, -1, 1, 1, 1)
    raises(ValueError, floor_sum, 1, 0, 1, 1)
