"""A transform turns the product of polynomials into one of values. O(n log n)."""

from ojlib.io.readers import read_ints
from ojlib.io.writers import write_ints
from ojlib.numbers.convolution import convolve


def solve(a: list, b: list) -> list:
    return convolve(a, b, 998244353)


def main() -> None:
    read_ints()
    write_ints(solve(read_ints(), read_ints()))


if __name__ == "__main__":
    main()
