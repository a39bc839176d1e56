"""A Li Chao tree over the places that will be asked. O((n + q) log^2 q)."""

from ojlib import LiChaoTree, read_columns, read_ints, write_lines


def solve(segments, queries: list) -> list:
    tree = LiChaoTree([query[1] for query in queries if query[0] == 1])
    for start, stop, slope, intercept in segments:
        tree.add_segment(start, stop, slope, intercept)
    answers = []
    for kind, x, stop, slope, intercept in queries:
        if kind == 0:
            tree.add_segment(x, stop, slope, intercept)
        else:
            least = tree.minimum(x)
            answers.append("INFINITY" if least is None else least)
    return answers


def main() -> None:
    n, count = read_ints()
    segments = zip(*read_columns(n, 4))
    write_lines(solve(segments, list(zip(*read_columns(count, 5, fill=0)))))


if __name__ == "__main__":
    main()
