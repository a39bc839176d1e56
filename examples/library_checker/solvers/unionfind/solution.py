"""Two vertices are joined when their sets have one root. O(q alpha(n))."""

from ojlib import UnionFind, read_columns, read_ints, write_lines


def solve(n: int, queries) -> list:
    sets = UnionFind(n)
    answers = []
    for kind, u, v in queries:
        if kind == 0:
            sets.union(u, v)
        else:
            answers.append(int(sets.same(u, v)))
    return answers


def main() -> None:
    n, count = read_ints()
    write_lines(solve(n, zip(*read_columns(count, 3))))


if __name__ == "__main__":
    main()
