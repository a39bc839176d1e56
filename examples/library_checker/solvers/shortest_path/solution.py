"""No cost is negative, so Dijkstra's method applies. O(n + m log m)."""

from ojlib.graphs.dijkstra import dijkstra
from ojlib.graphs.paths import path_to
from ojlib.io.readers import read_ints
from ojlib.io.writers import write_lines


def solve(n: int, edges, source: int, target: int) -> tuple:
    """The distance, or -1, and the vertices on the way."""
    graph = [[] for _ in range(n)]
    for u, v, cost in edges:
        graph[u].append((v, cost))
    distances, parents = dijkstra(graph, source)
    return distances[target], path_to(parents, target)


def main() -> None:
    n, m, source, target = read_ints()
    distance, path = solve(n, (read_ints() for _ in range(m)), source, target)
    if path:
        print(distance, len(path) - 1)
        write_lines(f"{u} {v}" for u, v in zip(path, path[1:]))
    else:
        print(-1)


if __name__ == "__main__":
    main()
