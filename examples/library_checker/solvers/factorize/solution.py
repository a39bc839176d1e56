"""Pollard's rho finds a prime p in about sqrt(p) steps. Expected O(n^(1/4)) each."""

from ojlib.io.readers import read_all_ints, read_int
from ojlib.io.writers import write_ints
from ojlib.numbers.factoring import prime_factors


def solve(numbers: list) -> list:
    return [prime_factors(n) for n in numbers]


def main() -> None:
    read_int()
    for factors in solve(read_all_ints()):
        write_ints([len(factors), *factors])


if __name__ == "__main__":
    main()
