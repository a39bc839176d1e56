"""From the highest term down, the quotient is one of power series. O(n log n)."""

from ojlib import polynomial_divmod, read_ints, scan_ints, write_ints

MOD = 998244353


def solve(f: list, g: list) -> tuple:
    return polynomial_divmod(f, g, MOD)


def main() -> None:
    n, m = read_ints()
    quotient, remainder = solve(scan_ints(n), scan_ints(m))
    print(len(quotient), len(remainder))
    write_ints(quotient)
    write_ints(remainder)


if __name__ == "__main__":
    main()
