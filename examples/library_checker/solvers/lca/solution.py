"""A way to the root crosses few heavy paths. O(n + q log n)."""

from ojlib import (
    Graph,
    LowestCommonAncestor,
    read_columns,
    read_ints,
    read_parents,
    write_lines,
)


def solve(tree: Graph, queries) -> list:
    ancestors = LowestCommonAncestor(tree)
    return [ancestors.query(u, v) for u, v in queries]


def main() -> None:
    n, count = read_ints()
    tree = read_parents(n, first=0)
    write_lines(solve(tree, zip(*read_columns(count, 2))))


if __name__ == "__main__":
    main()
