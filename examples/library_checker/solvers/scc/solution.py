"""Tarjan's method labels the components in topological order. O(n + m)."""

from ojlib import (
    Graph,
    group_by_label,
    read_graph,
    read_ints,
    strong_components,
    write_rows,
)


def solve(graph: Graph) -> list:
    return group_by_label(*strong_components(graph))


def main() -> None:
    n, m = read_ints()
    groups = solve(read_graph(n, m, directed=True, first=0))
    print(len(groups))
    write_rows([len(group), *group] for group in groups)


if __name__ == "__main__":
    main()
