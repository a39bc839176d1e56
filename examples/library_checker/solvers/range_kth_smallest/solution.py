"""A wavelet matrix finds the answer's rank a bit at a time. O((n + q) log n)."""

from ojlib import WaveletMatrix, read_columns, read_ints, scan_ints, write_lines


def solve(values: list, queries) -> list:
    matrix = WaveletMatrix(values)
    return [matrix.kth_smallest(start, stop, k) for start, stop, k in queries]


def main() -> None:
    n, count = read_ints()
    values = scan_ints(n)
    write_lines(solve(values, zip(*read_columns(count, 3))))


if __name__ == "__main__":
    main()
