"""Only lines on the lower hull can be least. O((n + q) log^2 n)."""

from ojlib.io.readers import read_ints
from ojlib.io.writers import write_lines
from ojlib.structures.general_lines import GeneralLines


def solve(lines: list, queries) -> list:
    hull = GeneralLines()
    for slope, intercept in lines:
        hull.add(slope, intercept)
    answers = []
    for query in queries:
        if query[0] == 0:
            hull.add(query[1], query[2])
        else:
            answers.append(hull.minimum(query[1]))
    return answers


def main() -> None:
    n, count = read_ints()
    lines = [read_ints() for _ in range(n)]
    write_lines(solve(lines, (read_ints() for _ in range(count))))


if __name__ == "__main__":
    main()
