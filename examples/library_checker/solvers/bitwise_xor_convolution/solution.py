"""The Walsh-Hadamard transform turns it into a product of values. O(2^n n)."""

from ojlib import read_int, scan_ints, write_ints, xor_convolve

MOD = 998244353


def solve(a: list, b: list) -> list:
    return xor_convolve(a, b, MOD)


def main() -> None:
    size = 1 << read_int()
    write_ints(solve(scan_ints(size), scan_ints(size)))


if __name__ == "__main__":
    main()
