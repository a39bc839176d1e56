"""A map's effect on a sum needs only the count, so it can be lazy. O(n + q log n)."""

from affine import MOD, affine, after, map_sum

from ojlib.io.readers import read_ints
from ojlib.io.writers import write_lines
from ojlib.structures.lazy_segment_tree import LazySegmentTree


def solve(values: list, queries) -> list:
    tree = LazySegmentTree(
        values, lambda a, b: (a + b) % MOD, 0, map_sum, after, affine(1, 0)
    )
    answers = []
    for query in queries:
        if query[0] == 0:
            tree.apply(query[1], query[2], affine(query[3], query[4]))
        else:
            answers.append(tree.query(query[1], query[2]))
    return answers


def main() -> None:
    _, count = read_ints()
    values = read_ints()
    write_lines(solve(values, (read_ints() for _ in range(count))))


if __name__ == "__main__":
    main()
