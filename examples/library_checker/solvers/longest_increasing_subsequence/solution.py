"""For each length, only the least last value matters. O(n log n)."""

from ojlib import longest_increasing_subsequence, scan_int, scan_ints, write_ints


def solve(values: list) -> list:
    return longest_increasing_subsequence(values)


def main() -> None:
    indices = solve(scan_ints(scan_int()))
    print(len(indices))
    write_ints(indices)


if __name__ == "__main__":
    main()
