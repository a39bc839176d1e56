"""A node that is set holds a power of the map, found by doubling. O(n + q log n)."""

from affine import UNCHANGED, affine, map_sum, then

from ojlib import AssignSegmentTree, read_columns, read_ints, write_lines


def solve(maps: list, queries) -> list:
    tree = AssignSegmentTree(maps, then, UNCHANGED)
    answers = []
    for kind, start, stop, a, b in queries:
        if kind == 0:
            tree.assign(start, stop, affine(a, b))
        else:
            answers.append(map_sum(tree.query(start, stop), a, 1))
    return answers


def main() -> None:
    n, count = read_ints()
    maps = [affine(a, b) for a, b in zip(*read_columns(n, 2))]
    write_lines(solve(maps, zip(*read_columns(count, 5, fill=0))))


if __name__ == "__main__":
    main()
