"""A way to the root crosses few heavy paths. O(n + q log n)."""

from ojlib.graphs.common_ancestor import LowestCommonAncestor
from ojlib.io.readers import read_ints
from ojlib.io.writers import write_lines


def solve(parents: list, queries) -> list:
    children = [[] for _ in range(len(parents) + 1)]
    for child, parent in enumerate(parents, 1):
        children[parent].append(child)
    ancestors = LowestCommonAncestor(children)
    return [ancestors.query(u, v) for u, v in queries]


def main() -> None:
    _, count = read_ints()
    parents = read_ints()
    write_lines(solve(parents, (read_ints() for _ in range(count))))


if __name__ == "__main__":
    main()
