import random
from fractions import Fraction
from itertools import product

from tests.ojlib.random_inputs import cases, integers, raises

from ojlib.linear.elimination import matrix_inverse, matrix_rank, solve_linear


def times(matrix, vector, mod=None):
    sums = [sum(x * y for x, y in zip(row, vector)) for row in matrix]
    return [x % mod for x in sums] if mod else sums


def of_rank(rng, n, m, rank):
    """Rows that mix `rank` independent ones, with rows and columns shuffled."""
    order = rng.sample(range(m), m)
    basis = [[0] * i + [1] + integers(rng, m - i - 1, -2, 2) for i in range(rank)]
    mixes = [integers(rng, i, -1, 1) + [1] for i in range(n)]
    columns = [[row[j] for row in basis] for j in order]
    return rng.sample([times(columns, mix) for mix in mixes], n)


def test_solutions_against_trying_every_vector():
    for rng, n in cases(4, 20):
        mod, m = rng.choice([2, 3, 5]), rng.randint(0, 3) if n else 0
        matrix, target = [integers(rng, m) for _ in range(n)], integers(rng, n)
        found, solutions = solve_linear(matrix, target, mod), []
        if found:
            solutions = [tuple(found[0])]
            for vector in found[1]:
                solutions = [
                    tuple((x + k * y) % mod for x, y in zip(solution, vector))
                    for solution in solutions
                    for k in range(mod)
                ]
        wanted = [x % mod for x in target]
        vectors = product(range(mod), repeat=m)
        assert sorted(solutions) == [
            x for x in vectors if times(matrix, x, mod) == wanted
        ]


def test_matrices_of_known_rank():
    for rng, n in cases(13, 2):
        m = rng.randint(0, 13) if n else 0
        rank = rng.randint(0, min(n, m))
        matrix = of_rank(rng, n, m, rank)
        for mod in (None, 2, 998244353, 10**9 + 7, 2**31 - 1, 2**89 - 1):
            assert matrix_rank(matrix, mod) == rank
            target = times(matrix, integers(rng, m), mod)
            x, kernel = solve_linear(matrix, target, mod)
            assert times(matrix, x, mod) == target
            assert len(kernel) == matrix_rank(kernel, mod) == m - rank
            assert not any(any(times(matrix, vector, mod)) for vector in kernel)


def test_inverses():
    for rng, n in cases(10, 1):
        matrix = of_rank(rng, n, n, n)
        identity = [[int(i == j) for j in range(n)] for i in range(n)]
        for mod in (None, 2, 998244353, 2**89 - 1):
            columns = zip(*matrix_inverse(matrix, mod))
            assert [times(matrix, column, mod) for column in columns] == identity
            assert n == 0 or matrix_inverse(of_rank(rng, n, n, n - 1), mod) is None


def test_integers_give_exact_fractions():
    assert solve_linear([[3]], [1]) == ([Fraction(1, 3)], [])
    assert solve_linear([[1, 1], [2, 2]], [1, 3]) is None


def test_floats_in_any_units():
    for rng, n in cases(9, 4):
        rank = rng.randint(0, n)
        scales = [10.0 ** rng.randint(-15, 15) / 3 for _ in range(n)]
        rows = of_rank(rng, n, n, rank)
        matrix = [[x * scale for x in row] for row, scale in zip(rows, scales)]
        wanted = integers(rng, n)
        target = [x * scale for x, scale in zip(times(rows, wanted), scales)]
        x, kernel = solve_linear(matrix, target)
        assert matrix_rank(matrix) == rank == n - len(kernel)
        errors = times(rows, [a - b for a, b in zip(x, wanted)])
        assert all(abs(error) < 1e-7 for error in errors)
    assert solve_linear([[0.1, 0.2], [0.3, 0.6]], [1, 3.001]) is None


def test_a_tiny_first_pivot_costs_no_precision():
    rng = random.Random(1)
    matrix = [[rng.random() for _ in range(20)] for _ in range(20)]
    matrix[0][0] = 1e-10
    x, _ = solve_linear(matrix, times(matrix, range(20)))
    assert max(abs(value - i) for i, value in enumerate(x)) < 1e-10


def test_refusals():
    raises(ValueError, solve_linear, [[1]], [1, 2])
    raises(ValueError, matrix_rank, [[1], [1, 2]])
    raises(ValueError, matrix_rank, [[2]], 4)
    raises(ValueError, matrix_inverse, [[1, 2]])
