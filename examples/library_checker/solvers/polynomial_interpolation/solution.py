"""Lagrange's fractions add up in pairs, along a tree of products. O(n log^2 n)."""

from ojlib import interpolate, read_int, scan_ints, write_ints

MOD = 998244353


def solve(xs: list, ys: list) -> list:
    return interpolate(xs, ys, MOD)


def main() -> None:
    n = read_int()
    write_ints(solve(scan_ints(n), scan_ints(n)))


if __name__ == "__main__":
    main()
