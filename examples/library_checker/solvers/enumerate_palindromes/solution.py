"""Inside a palindrome, each centre mirrors an earlier one: Manacher. O(n)."""

from ojlib import palindrome_lengths, read_line, write_ints


def solve(text: str) -> list:
    return palindrome_lengths(text)


def main() -> None:
    write_ints(solve(read_line()))


if __name__ == "__main__":
    main()
