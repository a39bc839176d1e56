"""In order of x, a rectangle is a range of a wavelet matrix of y. O((n + q) log n)."""

from ojlib import RectangleSums, read_columns, read_ints, write_lines


def solve(points, rectangles) -> list:
    sums = RectangleSums(points)
    return [sums.query(left, low, right, high) for left, low, right, high in rectangles]


def main() -> None:
    n, count = read_ints()
    points = zip(*read_columns(n, 3))
    write_lines(solve(points, zip(*read_columns(count, 4))))


if __name__ == "__main__":
    main()
