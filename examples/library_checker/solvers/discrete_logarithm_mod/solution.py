"""With k = i * s - j, a table of y * x^j meets the powers x^(i * s). O(sqrt(m))."""

from ojlib import discrete_log, read_int, read_matrix, write_lines


def solve(x: int, y: int, mod: int) -> int:
    exponent = discrete_log(x, y, mod)
    return -1 if exponent is None else exponent


def main() -> None:
    write_lines(solve(x, y, mod) for x, y, mod in read_matrix(read_int()))


if __name__ == "__main__":
    main()
