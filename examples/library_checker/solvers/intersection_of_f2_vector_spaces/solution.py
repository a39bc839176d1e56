"""Where a xor of u's equals a xor of v's, it lies in both spaces. O(bits^2) a case."""

from ojlib import XorBasis, read_int, read_matrix, write_ints


def solve(us: list, vs: list) -> list:
    return list(XorBasis(us) & XorBasis(vs))


def main() -> None:
    for _ in range(read_int()):
        (_, *us), (_, *vs) = read_matrix(2)
        shared = solve(us, vs)
        write_ints([len(shared), *shared])


if __name__ == "__main__":
    main()
