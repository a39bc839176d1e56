"""i & j holds a mask just if both do, so sums over supersets multiply. O(2^n n)."""

from ojlib import and_convolve, read_int, scan_ints, write_ints

MOD = 998244353


def solve(a: list, b: list) -> list:
    return and_convolve(a, b, MOD)


def main() -> None:
    size = 1 << read_int()
    write_ints(solve(scan_ints(size), scan_ints(size)))


if __name__ == "__main__":
    main()
