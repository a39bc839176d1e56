"""A subtree's shape is the sorted list of its children's shapes. O(n log n)."""

from ojlib import read_int, read_parents, subtree_shapes, write_ints


def main() -> None:
    count, labels = subtree_shapes(read_parents(read_int(), first=0))
    print(count)
    write_ints(labels)


if __name__ == "__main__":
    main()
