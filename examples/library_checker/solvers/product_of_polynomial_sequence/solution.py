"""Multiplying factors of like degree uses each term log n times. O(n log^2 n)."""

from ojlib import polynomial_product, read_int, read_matrix, write_ints

MOD = 998244353


def solve(polynomials: list) -> list:
    return polynomial_product(polynomials, MOD)


def main() -> None:
    write_ints(solve([row[1:] for row in read_matrix(read_int())]))


if __name__ == "__main__":
    main()
