"""Miller-Rabin with fixed bases is exact for 64 bits. O(log n) products each."""

from ojlib.io.readers import read_all_ints, read_int
from ojlib.io.writers import write_lines
from ojlib.numbers.primality import is_prime


def solve(numbers: list) -> list:
    return ["Yes" if is_prime(n) else "No" for n in numbers]


def main() -> None:
    read_int()
    write_lines(solve(read_all_ints()))


if __name__ == "__main__":
    main()
