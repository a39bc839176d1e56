import random
from operator import mul

from checking import checker, require, rows

from ojlib import matrix_rank

MOD = 998244353


def times(matrix, vector):
    return [sum(map(mul, row, vector)) % MOD for row in matrix]


@checker
def check(given, output, dimension):
    n, m = given[:2]
    matrix, target = rows(given[2:-n], m), given[-n:]
    require(output.take() == dimension, f"the first line should be {dimension}")
    if dimension == -1:
        return
    solution = output.take_many(m, range(MOD))
    require(times(matrix, solution) == target, "the solution doesn't fit")
    kernel = [output.take_many(m, range(MOD)) for _ in range(dimension)]
    # One random mix stands for all the vectors, and errs once in MOD times.
    mix = times(zip(*kernel), random.Random(1).sample(range(MOD), dimension))
    require(not any(times(matrix, mix)), "a vector is outside the kernel")
    require(matrix_rank(kernel, MOD) == dimension, "the vectors are dependent")
