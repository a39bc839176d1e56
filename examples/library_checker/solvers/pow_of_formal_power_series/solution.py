"""With its lowest term divided out, f^m is exp(m log f). O(n log n)."""

from ojlib import read_ints, scan_ints, series_power, write_ints

MOD = 998244353


def solve(series: list, exponent: int) -> list:
    return series_power(series, exponent, len(series), MOD)


def main() -> None:
    n, exponent = read_ints()
    write_ints(solve(scan_ints(n), exponent))


if __name__ == "__main__":
    main()
