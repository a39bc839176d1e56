"""The pair touches two parallel lines that turn round the hull. O(n log n)."""

from ojlib import furthest_pair, read_columns, read_int, write_rows


def solve(xs: list, ys: list) -> tuple:
    return furthest_pair(list(zip(xs, ys)))


def main() -> None:
    write_rows(solve(*read_columns(read_int(), 2)) for _ in range(read_int()))


if __name__ == "__main__":
    main()
