"""Inside a palindrome, each centre mirrors an earlier one: Manacher. O(n)."""

from ojlib.io.readers import read_line
from ojlib.io.writers import write_ints
from ojlib.strings.palindromes import palindrome_lengths


def solve(text: str) -> list:
    return palindrome_lengths(text)


def main() -> None:
    write_ints(solve(read_line()))


if __name__ == "__main__":
    main()
