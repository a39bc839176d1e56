"""Tarjan's method finds the components in topological order. O(n + m)."""

from ojlib import read_graph, read_ints, strong_groups, write_rows


def main() -> None:
    n, m = read_ints()
    groups = strong_groups(read_graph(n, m, directed=True, first=0))
    print(len(groups))
    write_rows([len(group), *group] for group in groups)


if __name__ == "__main__":
    main()
