"""Mo's algorithm, with each step's count put off to one sweep over the prefixes.

The sweep adds n values at O(sqrt(n)) each, and answers the O(n sqrt(q)) steps in O(1).
"""

from ojlib import count_inversions_in_ranges, read_columns, scan_ints, write_lines


def solve(values: list, starts: list, stops: list) -> list:
    return count_inversions_in_ranges(values, list(zip(starts, stops)))


def main() -> None:
    n, q = scan_ints(2)
    write_lines(solve(scan_ints(n), *read_columns(q, 2)))


if __name__ == "__main__":
    main()
