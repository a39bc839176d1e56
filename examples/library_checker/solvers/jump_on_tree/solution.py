"""The vertex is an ancestor of one end, and heavy paths reach it. O(n + q log n)."""

from ojlib import Graph, HeavyPaths, read_columns, read_ints, read_tree, write_lines


def solve(graph: Graph, queries) -> list:
    tree = HeavyPaths(graph)
    return [tree.jump(u, v, steps) for u, v, steps in queries]


def main() -> None:
    n, count = read_ints()
    graph = read_tree(n, first=0)
    write_lines(solve(graph, zip(*read_columns(count, 3))))


if __name__ == "__main__":
    main()
