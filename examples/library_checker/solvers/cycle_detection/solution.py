"""A cycle shows as an edge back to the path of a depth-first search. O(n + m)."""

from ojlib import find_cycle, read_graph, read_ints, write_lines


def main() -> None:
    n, m = read_ints()
    cycle = find_cycle(read_graph(n, m, directed=True, first=0))
    if cycle is None:
        print(-1)
    else:
        _, edges = cycle
        write_lines([len(edges), *edges])


if __name__ == "__main__":
    main()
