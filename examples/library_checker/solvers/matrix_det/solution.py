"""Elimination keeps the determinant, and leaves it as the pivots' product. O(n^3)."""

from ojlib.io.readers import read_int, read_ints
from ojlib.numbers.determinant import determinant


def solve(matrix: list) -> int:
    return determinant(matrix, 998244353)


def main() -> None:
    print(solve([read_ints() for _ in range(read_int())]))


if __name__ == "__main__":
    main()
