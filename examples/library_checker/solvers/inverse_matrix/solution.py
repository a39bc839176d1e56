"""The row operations that turn A into I turn I into the inverse. O(n^3)."""

from ojlib import matrix_inverse, read_int, read_matrix, write_rows

MOD = 998244353


def solve(matrix: list) -> list:
    return matrix_inverse(matrix, MOD) or [[-1]]


def main() -> None:
    write_rows(solve(read_matrix(read_int())))


if __name__ == "__main__":
    main()
