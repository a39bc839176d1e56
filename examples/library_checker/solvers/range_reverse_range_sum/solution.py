"""A splay tree makes any range one subtree, and reverses it lazily. O(n + q log n)."""

from ojlib import SplayList, read_columns, read_ints, scan_ints, write_lines


def solve(values: list, queries) -> list:
    numbers = SplayList(values, lambda a, b: a + b, 0)
    answers = []
    for kind, start, stop in queries:
        if kind == 0:
            numbers.reverse(start, stop)
        else:
            answers.append(numbers.query(start, stop))
    return answers


def main() -> None:
    n, count = read_ints()
    values = scan_ints(n)
    write_lines(solve(values, zip(*read_columns(count, 3))))


if __name__ == "__main__":
    main()
