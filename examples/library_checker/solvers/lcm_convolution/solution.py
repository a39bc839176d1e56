"""The lcm divides k just if both do: sums over divisors multiply. O(n log log n)."""

from ojlib import lcm_convolve, read_int, scan_ints, write_ints

MOD = 998244353


def solve(a: list, b: list) -> list:
    return lcm_convolve([0] + a, [0] + b, MOD)[1:]


def main() -> None:
    n = read_int()
    write_ints(solve(scan_ints(n), scan_ints(n)))


if __name__ == "__main__":
    main()
