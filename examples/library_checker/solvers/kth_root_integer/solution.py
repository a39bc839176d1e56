"""A float gives the root's leading bits, and Newton's method makes it exact."""

from ojlib import integer_root, read_columns, read_int, write_lines


def solve(numbers: list, degrees: list) -> list:
    return [integer_root(n, degree) for n, degree in zip(numbers, degrees)]


def main() -> None:
    write_lines(solve(*read_columns(read_int(), 2)))


if __name__ == "__main__":
    main()
