"""Sort the suffixes of both texts together. O(n log n).

The longest match is then between two neighbours that come from different texts.
"""

from ojlib import longest_common_substring, read_line


def solve(a: str, b: str) -> tuple:
    i, j, length = longest_common_substring(a, b)
    return i, i + length, j, j + length


def main() -> None:
    print(*solve(read_line(), read_line()))


if __name__ == "__main__":
    main()
