"""Edges that point to the greater degree leave few at each vertex. O(m sqrt(m))."""

from ojlib import Graph, read_graph, read_ints, scan_ints, triangles

MOD = 998244353


def solve(values: list, graph: Graph) -> int:
    total = 0
    for u, v, corners in triangles(graph):
        thirds = sum([values[w] for w in corners]) % MOD
        total += values[u] * values[v] % MOD * thirds % MOD
    return total % MOD


def main() -> None:
    n, m = read_ints()
    values = scan_ints(n)
    print(solve(values, read_graph(n, m, first=0)))


if __name__ == "__main__":
    main()
