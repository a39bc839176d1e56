"""The order of a few suffixes induces that of the rest. O(n log n)."""

from ojlib.io.readers import read_line
from ojlib.io.writers import write_ints
from ojlib.strings.suffix_array import suffix_array


def solve(text: str) -> list:
    return suffix_array(text)


def main() -> None:
    write_ints(solve(read_line()))


if __name__ == "__main__":
    main()
