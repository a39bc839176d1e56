"""Newton's step g * (1 + f - log g) doubles the known terms of exp f. O(n log n)."""

from ojlib import read_int, scan_ints, series_exp, write_ints

MOD = 998244353


def solve(series: list) -> list:
    return series_exp(series, len(series), MOD)


def main() -> None:
    write_ints(solve(scan_ints(read_int())))


if __name__ == "__main__":
    main()
