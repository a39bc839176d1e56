from itertools import count

from tests.ojlib.random_inputs import cases, integers, raises

from ojlib.numbers.chinese_remainder import chinese_remainder


def test_against_trying_every_number():
    for rng, size in cases(4, 150):
        remainders, moduli = integers(rng, size, -20, 20), integers(rng, size, 1, 10)
        lcm = next(x for x in count(1) if all(x % m == 0 for m in moduli))
        pairs = list(zip(remainders, moduli))
        fits = [x for x in range(lcm) if all((x - r) % m == 0 for r, m in pairs)]
        expected = (fits[0], lcm) if fits else None
        assert chinese_remainder(remainders, moduli) == expected


def test_refusals():
    raises(ValueError, chinese_remainder, [1], [0])
    raises(ValueError, chinese_remainder, [1, 2], [3])
