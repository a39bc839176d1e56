"""Inside the furthest match, the text repeats its own start. O(n)."""

from ojlib import read_line, write_ints, z_array


def solve(text: str) -> list:
    return z_array(text)


def main() -> None:
    write_ints(solve(read_line()))


if __name__ == "__main__":
    main()
