"""Two vertices are joined when their sets have one root. O(q alpha(n))."""

from ojlib.io.readers import read_ints
from ojlib.io.writers import write_lines
from ojlib.structures.union_find import UnionFind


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
    write_lines(solve(n, (read_ints() for _ in range(count))))


if __name__ == "__main__":
    main()
