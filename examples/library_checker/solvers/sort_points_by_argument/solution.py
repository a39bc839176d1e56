"""Within a half plane, the sign of a cross product compares angles. O(n log n)."""

from ojlib import read_columns, read_int, sort_by_angle, write_rows


def solve(xs: list, ys: list) -> list:
    return sort_by_angle(zip(xs, ys))


def main() -> None:
    write_rows(solve(*read_columns(read_int(), 2)))


if __name__ == "__main__":
    main()
