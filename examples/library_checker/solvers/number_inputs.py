"""Large inputs of numbers, for the generators."""

import random

MOD = 998244353


def random_numbers(count, start=0, stop=MOD, seed=1):
    return random.Random(seed).choices(range(start, stop), k=count)


def random_matrix(rows, columns):
    numbers = random_numbers(rows * columns)
    return [numbers[i * columns : (i + 1) * columns] for i in range(rows)]


def random_bit_rows(rows, columns):
    rng = random.Random(1)
    return "".join(f"{rng.getrandbits(columns):0{columns}b}\n" for _ in range(rows))


def lines(*rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)
