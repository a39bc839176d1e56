"""A path's sum follows from the sums up to the root. O((n + q) log n).

Adding to a vertex adds to that sum for its whole subtree, which is a range of the
Euler tour. So a Fenwick tree keeps the differences along the tour.
"""

from ojlib import (
    FenwickTree,
    Graph,
    HeavyPaths,
    read_columns,
    read_ints,
    read_tree,
    scan_ints,
    write_lines,
)


def solve(values: list, graph: Graph, queries) -> list:
    tree, values = HeavyPaths(graph), values[:]
    differences = [0] * (len(values) + 1)
    for vertex, value in enumerate(values):
        differences[tree.starts[vertex]] += value
        differences[tree.stops[vertex]] -= value
    sums = FenwickTree(differences)
    answers = []
    for kind, u, v in queries:
        if kind == 0:
            values[u] += v
            sums.add(tree.starts[u], v)
            sums.add(tree.stops[u], -v)
        else:
            top = tree.lca(u, v)
            below = tree.starts[top] + 1
            to_u = sums.query(below, tree.starts[u] + 1)
            answers.append(to_u + values[top] + sums.query(below, tree.starts[v] + 1))
    return answers


def main() -> None:
    n, count = read_ints()
    values, graph = scan_ints(n), read_tree(n, first=0)
    write_lines(solve(values, graph, zip(*read_columns(count, 3))))


if __name__ == "__main__":
    main()
