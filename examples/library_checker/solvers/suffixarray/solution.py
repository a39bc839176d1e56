"""The order of a few suffixes induces that of the rest. O(n log n)."""

from ojlib import read_line, suffix_array, write_ints


def solve(text: str) -> list:
    return suffix_array(text)


def main() -> None:
    write_ints(solve(read_line()))


if __name__ == "__main__":
    main()
