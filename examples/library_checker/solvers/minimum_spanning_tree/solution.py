"""The cheapest edge between two parts is always safe to take. O(m log m)."""

from ojlib import Graph, minimum_spanning_tree, read_graph, read_ints, write_ints


def solve(graph: Graph) -> tuple:
    chosen = minimum_spanning_tree(graph)
    return sum(graph.costs[index] for index in chosen), chosen


def main() -> None:
    n, m = read_ints()
    weight, chosen = solve(read_graph(n, m, weighted=True, first=0))
    print(weight)
    write_ints(chosen)


if __name__ == "__main__":
    main()
