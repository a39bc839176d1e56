"""Composing maps is associative, so a segment tree keeps it. O(n + q log n)."""

from affine import UNCHANGED, affine, map_sum, then

from ojlib import SegmentTree, read_columns, read_ints, write_lines


def solve(maps: list, queries) -> list:
    tree = SegmentTree(maps, then, UNCHANGED)
    answers = []
    for kind, a, b, c in queries:
        if kind == 0:
            tree[a] = affine(b, c)
        else:
            answers.append(map_sum(tree.query(a, b), c, 1))
    return answers


def main() -> None:
    n, count = read_ints()
    maps = [affine(a, b) for a, b in zip(*read_columns(n, 2))]
    write_lines(solve(maps, zip(*read_columns(count, 4))))


if __name__ == "__main__":
    main()
