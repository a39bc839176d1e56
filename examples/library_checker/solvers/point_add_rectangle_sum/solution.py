"""Every point is there from the start, and gets its weight later. O(q log^2 n)."""

from ojlib import RectangleSums, read_columns, read_ints, write_lines


def solve(points: list, queries: list) -> list:
    coming = [(x, y, 0) for kind, x, y, _, _ in queries if kind == 0]
    sums = RectangleSums(points + coming)
    next_point = len(points)
    answers = []
    for kind, a, b, c, d in queries:
        if kind == 0:
            sums.add(next_point, c)
            next_point += 1
        else:
            answers.append(sums.query(a, b, c, d))
    return answers


def main() -> None:
    n, count = read_ints()
    points = list(zip(*read_columns(n, 3)))
    write_lines(solve(points, list(zip(*read_columns(count, 5, fill=0)))))


if __name__ == "__main__":
    main()
