"""A longest path is the two longest ways down from its highest vertex. O(n)."""

from ojlib import read_int, read_tree, tree_diameter, write_ints


def main() -> None:
    length, path = tree_diameter(read_tree(read_int(), weighted=True, first=0))
    print(length, len(path))
    write_ints(path)


if __name__ == "__main__":
    main()
