"""Each new value climbs the tree's right side, passing each node once. O(n)."""

from ojlib import cartesian_tree, scan_int, scan_ints, write_ints


def solve(values: list) -> list:
    parents = cartesian_tree(values)
    root = parents.index(-1)
    parents[root] = root
    return parents


def main() -> None:
    write_ints(solve(scan_ints(scan_int())))


if __name__ == "__main__":
    main()
