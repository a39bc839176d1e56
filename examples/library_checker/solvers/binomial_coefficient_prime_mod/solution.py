"""C(n, k) = n! / (k! (n - k)!), from tables up to the largest n. O(n + q)."""

from ojlib import Binomials, read_columns, read_ints, write_lines


def solve(tops: list, bottoms: list, mod: int) -> list:
    binomials = Binomials(max(tops, default=0), mod)
    return [binomials.choose(n, k) for n, k in zip(tops, bottoms)]


def main() -> None:
    count, mod = read_ints()
    tops, bottoms = read_columns(count, 2)
    write_lines(solve(tops, bottoms, mod))


if __name__ == "__main__":
    main()
