"""k divides the gcd just if it divides both: sums over multiples. O(n log log n)."""

from ojlib import gcd_convolve, read_int, scan_ints, write_ints

MOD = 998244353


def solve(a: list, b: list) -> list:
    return gcd_convolve([0] + a, [0] + b, MOD)[1:]


def main() -> None:
    n = read_int()
    write_ints(solve(scan_ints(n), scan_ints(n)))


if __name__ == "__main__":
    main()
