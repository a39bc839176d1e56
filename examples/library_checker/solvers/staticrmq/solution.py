"""Two overlapping ranges of a sparse table cover any range. O(n log n + q)."""

from ojlib import SparseTable, read_columns, read_ints, scan_ints, write_lines


def solve(values: list, queries) -> list:
    table = SparseTable(values, min)
    return [table.query(start, stop) for start, stop in queries]


def main() -> None:
    n, count = read_ints()
    values = scan_ints(n)
    write_lines(solve(values, zip(*read_columns(count, 2))))


if __name__ == "__main__":
    main()
