"""Read on while the text repeats a Lyndon word, then cut off its copies. O(n)."""

from itertools import accumulate

from ojlib import lyndon_factors, read_line, write_ints


def solve(text: str) -> list:
    return list(accumulate(map(len, lyndon_factors(text)), initial=0))


def main() -> None:
    write_ints(solve(read_line()))


if __name__ == "__main__":
    main()
