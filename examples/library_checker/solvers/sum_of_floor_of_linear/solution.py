"""Counting lattice points by rows and columns in turn is Euclid's method. O(log m)."""

from ojlib import floor_sum, read_columns, read_int, write_lines


def solve(cases) -> list:
    return [floor_sum(n, m, a, b) for n, m, a, b in cases]


def main() -> None:
    write_lines(solve(zip(*read_columns(read_int(), 4))))


if __name__ == "__main__":
    main()
