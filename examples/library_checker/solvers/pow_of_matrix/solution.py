"""Squaring halves the exponent. O(n^3 log k)."""

from ojlib import matrix_power, read_ints, read_matrix, write_rows

MOD = 998244353


def solve(matrix: list, exponent: int) -> list:
    return matrix_power(matrix, exponent, MOD)


def main() -> None:
    n, exponent = read_ints()
    write_rows(solve(read_matrix(n), exponent))


if __name__ == "__main__":
    main()
