"""Newton's step g * (2 - f * g) doubles the known terms of g = 1 / f. O(n log n)."""

from ojlib import read_int, scan_ints, series_inverse, write_ints

MOD = 998244353


def solve(series: list) -> list:
    return series_inverse(series, len(series), MOD)


def main() -> None:
    write_ints(solve(scan_ints(read_int())))


if __name__ == "__main__":
    main()
