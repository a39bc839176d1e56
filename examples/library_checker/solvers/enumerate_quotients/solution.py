"""The last x with the quotient q is n // q, so each step is a new one. O(sqrt(n))."""

from ojlib import quotient_ranges, read_int, write_ints


def solve(n: int) -> list:
    return [quotient for quotient, _, _ in quotient_ranges(n)][::-1]


def main() -> None:
    quotients = solve(read_int())
    print(len(quotients))
    write_ints(quotients)


if __name__ == "__main__":
    main()
