"""A subtree is a range of the Euler tour, for a Fenwick tree. O(n + q log n)."""

from ojlib import (
    FenwickTree,
    Graph,
    RootedTree,
    read_columns,
    read_ints,
    read_parents,
    scan_ints,
    write_lines,
)


def solve(values: list, graph: Graph, queries) -> list:
    tree = RootedTree(graph)
    sums = FenwickTree([values[vertex] for vertex in tree.order])
    answers = []
    for kind, vertex, amount in queries:
        if kind == 0:
            sums.add(tree.starts[vertex], amount)
        else:
            answers.append(sums.query(tree.starts[vertex], tree.stops[vertex]))
    return answers


def main() -> None:
    n, count = read_ints()
    values, graph = scan_ints(n), read_parents(n, first=0)
    write_lines(solve(values, graph, zip(*read_columns(count, 3, fill=0))))


if __name__ == "__main__":
    main()
