"""The least xor follows x's own bits down a trie wherever it can. O(q bits)."""

from ojlib.io.readers import read_int, read_ints
from ojlib.io.writers import write_lines
from ojlib.structures.binary_trie import BinaryTrie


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
    write_lines(solve(read_ints() for _ in range(read_int())))


if __name__ == "__main__":
    main()
