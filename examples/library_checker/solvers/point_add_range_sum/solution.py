"""A Fenwick tree keeps the sums. O(n + q log n)."""

from ojlib.io.readers import read_ints
from ojlib.io.writers import write_lines
from ojlib.structures.fenwick_tree import FenwickTree


def solve(values: list, queries) -> list:
    sums = FenwickTree(values)
    answers = []
    for kind, a, b in queries:
        if kind == 0:
            sums.add(a, b)
        else:
            answers.append(sums.query(a, b))
    return answers


def main() -> None:
    _, count = read_ints()
    values = read_ints()
    write_lines(solve(values, (read_ints() for _ in range(count))))


if __name__ == "__main__":
    main()
