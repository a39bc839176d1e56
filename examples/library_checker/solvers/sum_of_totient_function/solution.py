"""Grouping all pairs by their gcd gives the sum from smaller ones. O(n^(2/3))."""

from ojlib import read_int, totient_sum

MOD = 998244353


def solve(n: int) -> int:
    return totient_sum(n) % MOD


def main() -> None:
    print(solve(read_int()))


if __name__ == "__main__":
    main()
