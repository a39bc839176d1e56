"""Only lines on the lower hull can be least. O((n + q) log^2 n)."""

from ojlib import GeneralLines, read_columns, read_ints, write_lines


def solve(lines, queries) -> list:
    hull = GeneralLines()
    for slope, intercept in lines:
        hull.add(slope, intercept)
    answers = []
    for kind, a, b in queries:
        if kind == 0:
            hull.add(a, b)
        else:
            answers.append(hull.minimum(a))
    return answers


def main() -> None:
    n, count = read_ints()
    lines = zip(*read_columns(n, 2))
    write_lines(solve(lines, zip(*read_columns(count, 3, fill=0))))


if __name__ == "__main__":
    main()
