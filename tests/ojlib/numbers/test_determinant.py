from tests.ojlib.random_inputs import cases, integers, raises

from ojlib.numbers.determinant import determinant

MODULI = [1, 2, 12, 256, 998244353, 10**30]


def by_minors(matrix):
    if not matrix:
        return 1
    return sum(
        (-1) ** j * x * by_minors([row[:j] + row[j + 1 :] for row in matrix[1:]])
        for j, x in enumerate(matrix[0])
    )


def test_against_expansion_by_minors():
    for rng, n in cases(5, 40):
        top = rng.choice([1, 9, 10**12])
        matrix = [integers(rng, n, -top, top) for _ in range(n)]
        expected = by_minors(matrix)
        for mod in MODULI:
            assert determinant(matrix, mod) == expected % mod
        assert determinant(matrix) == expected == by_minors(matrix)


def test_larger_matrices_against_the_exact_value():
    for rng, n in cases(25, 1):
        matrix = [integers(rng, n, -2, 2) for _ in range(n)]
        exact = determinant(matrix)
        assert [determinant(matrix, m) for m in MODULI] == [exact % m for m in MODULI]


def test_only_squares():
    raises(ValueError, determinant, [[1, 2]])
