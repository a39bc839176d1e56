"""A matching is largest when no path augments it: Hopcroft-Karp. O(m sqrt(n))."""

from ojlib.graphs.bipartite_matching import bipartite_matching
from ojlib.io.readers import read_ints
from ojlib.io.writers import write_lines


def solve(left_count: int, right_count: int, edges) -> list:
    graph = [[] for _ in range(left_count)]
    for left, right in edges:
        graph[left].append(right)
    partners = bipartite_matching(graph, right_count)
    return [(left, right) for left, right in enumerate(partners) if right >= 0]


def main() -> None:
    left_count, right_count, m = read_ints()
    pairs = solve(left_count, right_count, (read_ints() for _ in range(m)))
    print(len(pairs))
    write_lines(f"{left} {right}" for left, right in pairs)


if __name__ == "__main__":
    main()
