"""A sieve need only count what is left up to each n // i. O(n^(3/4) / log n)."""

from ojlib import count_primes, read_int


def solve(n: int) -> int:
    return count_primes(n)


def main() -> None:
    print(solve(read_int()))


if __name__ == "__main__":
    main()
