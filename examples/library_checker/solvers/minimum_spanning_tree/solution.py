"""The cheapest edge between two parts is always safe to take. O(m log m)."""

from ojlib.graphs.spanning_tree import minimum_spanning_tree
from ojlib.io.readers import read_ints
from ojlib.io.writers import write_ints


def solve(n: int, edges: list) -> tuple:
    chosen = minimum_spanning_tree(n, edges)
    return sum(edges[index][2] for index in chosen), chosen


def main() -> None:
    n, m = read_ints()
    weight, chosen = solve(n, [read_ints() for _ in range(m)])
    print(weight)
    write_ints(chosen)


if __name__ == "__main__":
    main()
