"""A tree of words skips 32 empty places at each level. O(n + q log n)."""

from ojlib import IntegerSet, read_columns, read_ints, read_line, write_lines


def solve(bits: str, queries) -> list:
    members = IntegerSet(len(bits), (i for i, bit in enumerate(bits) if bit == "1"))
    answers = []
    for kind, key in queries:
        if kind == 0:
            members.add(key)
        elif kind == 1:
            members.discard(key)
        elif kind == 2:
            answers.append(int(key in members))
        elif kind == 3:
            answers.append(members.at_least(key, -1))
        else:
            answers.append(members.at_most(key, -1))
    return answers


def main() -> None:
    _, count = read_ints()
    bits = read_line().strip()
    write_lines(solve(bits, zip(*read_columns(count, 2))))


if __name__ == "__main__":
    main()
