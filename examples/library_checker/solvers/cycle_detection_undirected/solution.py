"""A cycle shows as an edge back to the path of a depth-first search. O(n + m)."""

from ojlib import find_cycle, read_graph, read_ints, write_ints


def main() -> None:
    n, m = read_ints()
    cycle = find_cycle(read_graph(n, m, first=0))
    if cycle is None:
        print(-1)
    else:
        vertices, edges = cycle
        print(len(edges))
        write_ints(vertices)
        write_ints(edges)


if __name__ == "__main__":
    main()
