"""The terms are those of P(x) / Q(x), and Q(-x) halves k. O(d log d log k)."""

from ojlib import read_ints, recurrence_term, scan_ints

MOD = 998244353


def solve(terms: list, coefficients: list, index: int) -> int:
    return recurrence_term(terms, coefficients, index, MOD)


def main() -> None:
    order, index = read_ints()
    print(solve(scan_ints(order), scan_ints(order), index))


if __name__ == "__main__":
    main()
