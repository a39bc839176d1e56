"""log f is the integral of f' / f. O(n log n)."""

from ojlib import read_int, scan_ints, series_log, write_ints

MOD = 998244353


def solve(series: list) -> list:
    return series_log(series, len(series), MOD)


def main() -> None:
    write_ints(solve(scan_ints(read_int())))


if __name__ == "__main__":
    main()
