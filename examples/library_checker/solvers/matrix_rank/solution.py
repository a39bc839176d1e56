"""The rank is the number of rows that elimination doesn't clear. O(n m rank)."""

from ojlib import matrix_rank, read_ints, read_matrix

MOD = 998244353


def solve(matrix: list) -> int:
    return matrix_rank(matrix, MOD)


def main() -> None:
    n, m = read_ints()
    print(solve(read_matrix(n) if m else []))


if __name__ == "__main__":
    main()
