from tests.ojlib.random_inputs import cases, integers, raises

from ojlib.numbers.matrices import matrix_power, matrix_product

MODULI = [None, 1, 6, 998244353, 2**31 - 1, 2**32, 10**30]


def by_loops(a, b, mod):
    rows = [[sum(x * y for x, y in zip(r, c)) for c in zip(*b)] for r in a]
    return [[x % mod if mod else x for x in row] for row in rows]


def test_products_of_any_shape():
    for rng, n in cases(12, 3):
        inner, columns = rng.randint(1, 12), rng.randint(0, 14)
        top = rng.choice([1, 10**9, 10**40])
        a = [integers(rng, inner, -top, top) for _ in range(n)]
        b = [integers(rng, columns, -top, top) for _ in range(inner)]
        for mod in MODULI:
            assert matrix_product(a, b, mod) == by_loops(a, b, mod)


def test_the_largest_possible_sums():
    for mod in MODULI[1:]:
        full = [[-1] * 40] * 40
        assert matrix_product(full, full, mod) == [[40 % mod] * 40] * 40


def test_powers():
    for rng, n in cases(10, 1):
        matrix = [integers(rng, n) for _ in range(n)]
        for mod in MODULI:
            identity = [[int(i == j) for j in range(n)] for i in range(n)]
            expected = by_loops(identity, identity, mod)
            for exponent in range(7):
                assert matrix_power(matrix, exponent, mod) == expected
                expected = by_loops(expected, matrix, mod)


def test_refusals():
    raises(ValueError, matrix_product, [[1, 2]], [[1]])
    raises(ValueError, matrix_product, [[1, 2]], [[1], [1, 2]])
    raises(ValueError, matrix_power, [[1, 2]], 1)
    raises(ValueError, matrix_power, [[1]], -1)
