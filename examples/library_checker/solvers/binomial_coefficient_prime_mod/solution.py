"""C(n, k) = n! / (k! (n - k)!), from tables up to the largest n. O(n + q)."""

from ojlib.io.readers import read_all_ints, read_ints
from ojlib.io.writers import write_lines
from ojlib.numbers.binomials import Binomials


def solve(tops: list, bottoms: list, mod: int) -> list:
    binomials = Binomials(max(tops, default=0), mod)
    return [binomials.choose(n, k) for n, k in zip(tops, bottoms)]


def main() -> None:
    _, mod = read_ints()
    numbers = read_all_ints()
    write_lines(solve(numbers[::2], numbers[1::2], mod))


if __name__ == "__main__":
    main()
