"""A row is one integer, so a row operation is one xor. O(n rank) xors."""

from ojlib import XorBasis, read_ints, read_line


def solve(rows, width: int) -> int:
    basis = XorBasis()
    for row in rows:
        basis.add(int(row, 2))
        if len(basis) == width:
            break
    return len(basis)


def main() -> None:
    n, m = read_ints()
    print(solve((read_line() for _ in range(n)), m) if m else 0)


if __name__ == "__main__":
    main()
