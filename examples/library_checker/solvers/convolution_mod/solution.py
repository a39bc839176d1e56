"""A transform turns the product of polynomials into one of values. O(n log n)."""

from ojlib import convolve, read_ints, scan_ints, write_ints

MOD = 998244353


def solve(a: list, b: list) -> list:
    return convolve(a, b, MOD)


def main() -> None:
    n, m = read_ints()
    write_ints(solve(scan_ints(n), scan_ints(m)))


if __name__ == "__main__":
    main()
