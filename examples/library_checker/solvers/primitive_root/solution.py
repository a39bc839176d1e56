"""g is a generator unless g^((p - 1) / q) is 1 for a prime factor q. O(p^(1/4))."""

from ojlib import primitive_root, read_int, scan_ints, write_lines


def solve(primes: list) -> list:
    return [primitive_root(prime) for prime in primes]


def main() -> None:
    write_lines(solve(scan_ints(read_int())))


if __name__ == "__main__":
    main()
