"""Pollard's rho finds a prime p in about sqrt(p) steps. Expected O(n^(1/4)) each."""

from ojlib import prime_factors, read_int, scan_ints


def solve(numbers: list) -> list:
    return [prime_factors(n) for n in numbers]


def main() -> None:
    for factors in solve(scan_ints(read_int())):
        print(len(factors), *factors)


if __name__ == "__main__":
    main()
