"""Elimination keeps the determinant, and leaves it as the pivots' product. O(n^3)."""

from ojlib import determinant, read_int, read_matrix

MOD = 998244353


def solve(matrix: list) -> int:
    return determinant(matrix, MOD)


def main() -> None:
    print(solve(read_matrix(read_int())))


if __name__ == "__main__":
    main()
