"""A block ends where no edge from a subtree passes above its parent. O(n + m)."""

from ojlib import biconnected_components, read_graph, read_ints, write_rows


def main() -> None:
    n, m = read_ints()
    blocks = biconnected_components(read_graph(n, m, first=0))
    print(len(blocks))
    write_rows([len(block), *block] for block in blocks)


if __name__ == "__main__":
    main()
