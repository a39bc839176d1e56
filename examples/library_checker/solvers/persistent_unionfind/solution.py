"""The versions form a tree. Walk it, and undo unions on the way up. O(q log n)."""

from ojlib import (
    Graph,
    RollbackUnionFind,
    RootedTree,
    read_columns,
    read_ints,
    write_lines,
)


def solve(n: int, kinds: list, versions: list, us: list, vs: list) -> list:
    # The queries that build on version -1 are roots.
    tree = RootedTree(Graph.from_parents(versions), root=0)
    sets = RollbackUnionFind(n)
    snapshots = [0] * len(kinds) + [sets.snapshot()]
    joined = [False] * len(kinds)
    for query in tree.order:
        sets.rollback(snapshots[versions[query]])
        if kinds[query] == 0:
            sets.union(us[query], vs[query])
            snapshots[query] = sets.snapshot()
        else:
            joined[query] = sets.same(us[query], vs[query])
    return [int(answer) for kind, answer in zip(kinds, joined) if kind == 1]


def main() -> None:
    n, count = read_ints()
    write_lines(solve(n, *read_columns(count, 4)))


if __name__ == "__main__":
    main()
