"""An or-convolution that counts bits keeps just the disjoint pairs. O(2^n n^2)."""

from ojlib import read_int, scan_ints, subset_convolve, write_ints

MOD = 998244353


def solve(a: list, b: list) -> list:
    return subset_convolve(a, b, MOD)


def main() -> None:
    size = 1 << read_int()
    write_ints(solve(scan_ints(size), scan_ints(size)))


if __name__ == "__main__":
    main()
