"""Sweep a line, with a segment tree of how much of it is covered. O(n log n)."""

from ojlib import read_columns, read_int, rectangle_union_area


def main() -> None:
    print(rectangle_union_area(zip(*read_columns(read_int(), 4))))


if __name__ == "__main__":
    main()
