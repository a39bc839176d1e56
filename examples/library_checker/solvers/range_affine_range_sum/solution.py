"""A map's effect on a sum needs only the count, so it can be lazy. O(n + q log n)."""

from affine import MOD, UNCHANGED, affine, after, map_sum

from ojlib import LazySegmentTree, read_columns, read_ints, scan_ints, write_lines


def solve(values: list, queries) -> list:
    tree = LazySegmentTree(
        values, lambda a, b: (a + b) % MOD, 0, map_sum, after, UNCHANGED
    )
    answers = []
    for kind, start, stop, a, b in queries:
        if kind == 0:
            tree.apply(start, stop, affine(a, b))
        else:
            answers.append(tree.query(start, stop))
    return answers


def main() -> None:
    n, count = read_ints()
    values = scan_ints(n)
    write_lines(solve(values, zip(*read_columns(count, 5, fill=0))))


if __name__ == "__main__":
    main()
