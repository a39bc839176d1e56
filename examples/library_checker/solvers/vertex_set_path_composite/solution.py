"""A path is a few ranges of heavy paths, first up and then down. O(n + q log^2 n).

Maps don't commute, so there is a segment tree for each direction.
"""

from affine import UNCHANGED, affine, after, map_sum, then

from ojlib import (
    Graph,
    HeavyPaths,
    SegmentTree,
    read_columns,
    read_ints,
    read_tree,
    write_lines,
)


def solve(maps: list, graph: Graph, queries) -> list:
    tree = HeavyPaths(graph)
    maps = [maps[vertex] for vertex in tree.order]
    up, down = SegmentTree(maps, after, UNCHANGED), SegmentTree(maps, then, UNCHANGED)
    answers = []
    for kind, u, v, x in queries:
        if kind == 0:
            up[tree.starts[u]] = down[tree.starts[u]] = affine(v, x)
        else:
            rising, falling = tree.directed_ranges(u, v)
            for start, stop in rising:
                x = map_sum(up.query(start, stop), x, 1)
            for start, stop in falling:
                x = map_sum(down.query(start, stop), x, 1)
            answers.append(x)
    return answers


def main() -> None:
    n, count = read_ints()
    maps = [affine(a, b) for a, b in zip(*read_columns(n, 2))]
    graph = read_tree(n, first=0)
    write_lines(solve(maps, graph, zip(*read_columns(count, 4))))


if __name__ == "__main__":
    main()
