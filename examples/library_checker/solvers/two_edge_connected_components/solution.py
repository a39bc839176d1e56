"""A depth-first tree's edge is a bridge when no other edge spans it. O(n + m)."""

from ojlib import (
    Graph,
    group_by_label,
    read_graph,
    read_ints,
    two_edge_components,
    write_rows,
)


def solve(graph: Graph) -> list:
    return group_by_label(*two_edge_components(graph))


def main() -> None:
    n, m = read_ints()
    groups = solve(read_graph(n, m, first=0))
    print(len(groups))
    write_rows([len(group), *group] for group in groups)


if __name__ == "__main__":
    main()
