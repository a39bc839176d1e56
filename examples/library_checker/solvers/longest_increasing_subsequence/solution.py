"""For each length, only the least last value matters. O(n log n)."""

from ojlib.io.readers import read_int, read_ints
from ojlib.io.writers import write_ints
from ojlib.sequences.increasing_subsequence import longest_increasing_subsequence


def solve(values: list) -> list:
    return longest_increasing_subsequence(values)


def main() -> None:
    read_int()
    indices = solve(read_ints())
    print(len(indices))
    write_ints(indices)


if __name__ == "__main__":
    main()
