"""Each item keeps its difference from its set's root. O(q alpha(n))."""

from ojlib import PotentialUnionFind, read_columns, read_ints, write_lines


def solve(n: int, queries) -> list:
    sets = PotentialUnionFind(n, mod=998244353)
    answers = []
    for kind, u, v, claim in queries:
        if kind == 0:
            answers.append(int(sets.union(u, v, claim)))
        else:
            difference = sets.difference(u, v)
            answers.append(-1 if difference is None else difference)
    return answers


def main() -> None:
    n, count = read_ints()
    write_lines(solve(n, zip(*read_columns(count, 4, fill=0))))


if __name__ == "__main__":
    main()
