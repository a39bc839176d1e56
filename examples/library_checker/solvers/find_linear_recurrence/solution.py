"""Berlekamp-Massey mends each miss with an earlier rule. O(n log^2 n)."""

from ojlib import find_recurrence, read_int, scan_ints, write_ints

MOD = 998244353


def solve(terms: list) -> list:
    return find_recurrence(terms, MOD)


def main() -> None:
    coefficients = solve(scan_ints(read_int()))
    print(len(coefficients))
    write_ints(coefficients)


if __name__ == "__main__":
    main()
