"""A sorted list has the least and the greatest at its ends. O((n + q) log n)."""

from ojlib import SortedList, read_columns, read_ints, scan_ints, write_lines


def solve(values: list, queries) -> list:
    members = SortedList(values)
    answers = []
    for kind, x in queries:
        if kind == 0:
            members.add(x)
        else:
            answers.append(members.pop(0 if kind == 1 else -1))
    return answers


def main() -> None:
    n, count = read_ints()
    values = scan_ints(n)
    write_lines(solve(values, zip(*read_columns(count, 2, fill=0))))


if __name__ == "__main__":
    main()
