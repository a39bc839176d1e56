"""No cost is negative, so Dijkstra's method applies. O(n + m log m)."""

from ojlib import Graph, dijkstra, path_to, read_graph, read_ints, write_rows


def solve(graph: Graph, source: int, target: int) -> tuple:
    """The distance, or -1, and the vertices on the way."""
    distances, parents = dijkstra(graph, source)
    return distances[target], path_to(parents, target)


def main() -> None:
    n, m, source, target = read_ints()
    graph = read_graph(n, m, directed=True, weighted=True, first=0)
    distance, path = solve(graph, source, target)
    if path:
        print(distance, len(path) - 1)
        write_rows(zip(path, path[1:]))
    else:
        print(-1)


if __name__ == "__main__":
    main()
