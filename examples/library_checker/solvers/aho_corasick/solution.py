"""A node's link extends the nearest link of its parent that can take its letter.

Along a word, the link's depth rises by at most one a letter, so that is O(length).
"""

from ojlib import AhoCorasick, read_grid, read_int, write_ints, write_rows


def solve(words: list) -> tuple:
    automaton = AhoCorasick(words)
    return automaton.parents, automaton.links, automaton.nodes


def main() -> None:
    parents, links, nodes = solve(read_grid(read_int()))
    print(len(parents))
    write_rows(zip(parents[1:], links[1:]))
    write_ints(nodes)


if __name__ == "__main__":
    main()
