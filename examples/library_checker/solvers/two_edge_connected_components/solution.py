"""A depth-first tree's edge is a bridge when no other edge spans it. O(n + m)."""

from ojlib.graphs.bridges import two_edge_components
from ojlib.graphs.labels import group_by_label
from ojlib.io.readers import read_ints
from ojlib.io.writers import write_ints


def solve(n: int, edges: list) -> list:
    return group_by_label(*two_edge_components(n, edges))


def main() -> None:
    n, m = read_ints()
    groups = solve(n, [read_ints() for _ in range(m)])
    print(len(groups))
    for group in groups:
        write_ints([len(group), *group])


if __name__ == "__main__":
    main()
