"""Composing maps is associative, so a segment tree keeps it. O(n + q log n)."""

from affine import affine, after, map_sum

from ojlib.io.readers import read_ints
from ojlib.io.writers import write_lines
from ojlib.structures.segment_tree import SegmentTree


def solve(lines: list, queries) -> list:
    maps = [affine(a, b) for a, b in lines]
    tree = SegmentTree(maps, lambda left, right: after(right, left), affine(1, 0))
    answers = []
    for kind, a, b, c in queries:
        if kind == 0:
            tree[a] = affine(b, c)
        else:
            answers.append(map_sum(tree.query(a, b), c, 1))
    return answers


def main() -> None:
    n, count = read_ints()
    lines = [read_ints() for _ in range(n)]
    write_lines(solve(lines, (read_ints() for _ in range(count))))


if __name__ == "__main__":
    main()
