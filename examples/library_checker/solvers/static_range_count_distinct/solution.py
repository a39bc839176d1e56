"""Take the ranges by their stops, and count only each value's last place so far.

A Fenwick tree holds the places that no longer count. O((n + q) log n).
"""

from ojlib import count_distinct_in_ranges, read_columns, scan_ints, write_lines


def solve(values: list, starts: list, stops: list) -> list:
    return count_distinct_in_ranges(values, list(zip(starts, stops)))


def main() -> None:
    n, q = scan_ints(2)
    write_lines(solve(scan_ints(n), *read_columns(q, 2)))


if __name__ == "__main__":
    main()
