"""Tarjan's method labels the components in topological order. O(n + m)."""

from ojlib.graphs.labels import group_by_label
from ojlib.graphs.strong_components import strong_components
from ojlib.io.readers import read_ints
from ojlib.io.writers import write_ints


def solve(n: int, edges: list) -> list:
    graph = [[] for _ in range(n)]
    for u, v in edges:
        graph[u].append(v)
    return group_by_label(*strong_components(graph))


def main() -> None:
    n, m = read_ints()
    groups = solve(n, [read_ints() for _ in range(m)])
    print(len(groups))
    for group in groups:
        write_ints([len(group), *group])


if __name__ == "__main__":
    main()
