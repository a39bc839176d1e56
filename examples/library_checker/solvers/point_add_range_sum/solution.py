"""A Fenwick tree keeps the sums. O(n + q log n)."""

from ojlib import FenwickTree, read_columns, read_ints, scan_ints, write_lines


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
    n, count = read_ints()
    values = scan_ints(n)
    write_lines(solve(values, zip(*read_columns(count, 3))))


if __name__ == "__main__":
    main()
