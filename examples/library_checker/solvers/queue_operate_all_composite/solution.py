"""A queue is two stacks, and a stack can keep its running composition. O(q)."""

from affine import UNCHANGED, affine, map_sum, then

from ojlib import AggregateQueue, read_columns, read_int, write_lines


def solve(queries) -> list:
    maps = AggregateQueue(then, UNCHANGED)
    answers = []
    for kind, a, b in queries:
        if kind == 0:
            maps.append(affine(a, b))
        elif kind == 1:
            maps.popleft()
        else:
            answers.append(map_sum(maps.query(), a, 1))
    return answers


def main() -> None:
    write_lines(solve(zip(*read_columns(read_int(), 3, fill=0))))


if __name__ == "__main__":
    main()
