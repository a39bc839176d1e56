"""The least xor follows x's own bits down a trie wherever it can. O(q bits)."""

from ojlib import BinaryTrie, read_columns, read_int, write_lines


def solve(queries) -> list:
    members = BinaryTrie()
    answers = []
    for kind, x in queries:
        if kind == 1:
            members.discard(x)
        elif kind == 2:
            answers.append(members.min_xor(x))
        elif x not in members:
            members.add(x)
    return answers


def main() -> None:
    write_lines(solve(zip(*read_columns(read_int(), 2))))


if __name__ == "__main__":
    main()
