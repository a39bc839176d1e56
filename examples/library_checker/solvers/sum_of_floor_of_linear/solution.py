"""Counting lattice points by rows and columns in turn is Euclid's method. O(log m)."""

from ojlib.io.readers import read_int, read_ints
from ojlib.io.writers import write_lines
from ojlib.numbers.floor_sum import floor_sum


def solve(cases) -> list:
    return [floor_sum(n, m, a, b) for n, m, a, b in cases]


def main() -> None:
    write_lines(solve(read_ints() for _ in range(read_int())))


if __name__ == "__main__":
    main()
