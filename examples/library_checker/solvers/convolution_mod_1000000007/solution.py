"""Products modulo three primes that suit a transform fix the exact one. O(n log n)."""

from ojlib import convolve, read_ints, scan_ints, write_ints


def solve(a: list, b: list) -> list:
    return convolve(a, b, 10**9 + 7)


def main() -> None:
    n, m = read_ints()
    write_ints(solve(scan_ints(n), scan_ints(m)))


if __name__ == "__main__":
    main()
