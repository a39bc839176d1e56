"""A matching is largest when no path augments it: Hopcroft-Karp. O(m sqrt(n))."""

from ojlib import Graph, bipartite_matching, read_graph, read_ints, write_rows


def solve(graph: Graph, right_count: int) -> list:
    partners = bipartite_matching(graph, right_count)
    return [(left, right) for left, right in enumerate(partners) if right >= 0]


def main() -> None:
    left_count, right_count, m = read_ints()
    graph = read_graph(max(left_count, right_count), m, directed=True, first=0)
    pairs = solve(graph, right_count)
    print(len(pairs))
    write_rows(pairs)


if __name__ == "__main__":
    main()
