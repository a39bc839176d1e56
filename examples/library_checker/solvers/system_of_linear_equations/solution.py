"""After elimination, each column with no pivot is a free unknown. O(n m rank)."""

from ojlib import read_ints, read_matrix, solve_linear, write_rows

MOD = 998244353


def solve(matrix: list, target: list) -> list:
    found = solve_linear(matrix, target, MOD)
    if found is None:
        return [[-1]]
    solution, kernel = found
    return [[len(kernel)], solution, *kernel]


def main() -> None:
    n, _ = read_ints()
    write_rows(solve(read_matrix(n), read_ints()))


if __name__ == "__main__":
    main()
