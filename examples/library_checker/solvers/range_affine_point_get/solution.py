"""A dual segment tree composes the maps that each place has taken. O(n + q log n)."""

from affine import UNCHANGED, affine, after, map_sum

from ojlib import DualSegmentTree, read_columns, read_ints, scan_ints, write_lines


def solve(values: list, queries) -> list:
    maps = DualSegmentTree(len(values), after, UNCHANGED)
    answers = []
    for kind, start, stop, a, b in queries:
        if kind == 0:
            maps.apply(start, stop, affine(a, b))
        else:
            answers.append(map_sum(maps[start], values[start], 1))
    return answers


def main() -> None:
    n, count = read_ints()
    values = scan_ints(n)
    write_lines(solve(values, zip(*read_columns(count, 5, fill=0))))


if __name__ == "__main__":
    main()
