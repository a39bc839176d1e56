"""Each kind of query is one method of a sorted set. O((n + q) log n)."""

from ojlib import SortedSet, read_columns, read_ints, scan_ints, write_lines


def solve(values: list, queries) -> list:
    members = SortedSet(values)
    answers = []
    for kind, x in queries:
        if kind == 0:
            members.add(x)
        elif kind == 1:
            members.discard(x)
        elif kind == 2:
            answers.append(members[x - 1] if x <= len(members) else -1)
        elif kind == 3:
            answers.append(members.bisect_right(x))
        elif kind == 4:
            answers.append(members.at_most(x, -1))
        else:
            answers.append(members.at_least(x, -1))
    return answers


def main() -> None:
    n, count = read_ints()
    values = scan_ints(n)
    write_lines(solve(values, zip(*read_columns(count, 2))))


if __name__ == "__main__":
    main()
