"""Search for augmenting paths, with each odd cycle as one vertex. O(n^3)."""

from ojlib import Graph, general_matching, read_graph, read_ints, write_rows


def solve(graph: Graph) -> list:
    return [(u, v) for u, v in enumerate(general_matching(graph)) if u < v]


def main() -> None:
    n, m = read_ints()
    pairs = solve(read_graph(n, m, first=0))
    print(len(pairs))
    write_rows(pairs)


if __name__ == "__main__":
    main()
