"""Two overlapping ranges of a sparse table cover any range. O(n log n + q)."""

from ojlib.io.readers import read_ints
from ojlib.io.writers import write_lines
from ojlib.structures.sparse_table import SparseTable


def solve(values: list, queries) -> list:
    table = SparseTable(values, min)
    return [table.query(start, stop) for start, stop in queries]


def main() -> None:
    _, count = read_ints()
    values = read_ints()
    write_lines(solve(values, (read_ints() for _ in range(count))))


if __name__ == "__main__":
    main()
