"""At consecutive points, Lagrange's formula is a convolution. O((n + m) log(n + m))."""

from ojlib import read_ints, scan_ints, shift_samples, write_ints

MOD = 998244353


def solve(samples: list, start: int, count: int) -> list:
    return shift_samples(samples, start, start + count, MOD)


def main() -> None:
    n, count, start = read_ints()
    write_ints(solve(scan_ints(n), start, count))


if __name__ == "__main__":
    main()
