"""A better pair across a dividing line lies in a thin, sparse strip. O(n log n)."""

from ojlib import closest_pair, read_columns, read_int, write_rows


def solve(xs: list, ys: list) -> tuple:
    return closest_pair(list(zip(xs, ys)))


def main() -> None:
    write_rows(solve(*read_columns(read_int(), 2)) for _ in range(read_int()))


if __name__ == "__main__":
    main()
