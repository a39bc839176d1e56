"""Each letter adds at most one new palindrome: the longest that it ends. O(n)."""

from ojlib import PalindromicTree, read_line, write_ints, write_rows


def solve(text: str) -> tuple:
    tree = PalindromicTree(text)
    return tree.parents[1:], tree.links[1:], tree.suffixes


def main() -> None:
    parents, links, suffixes = solve(read_line())
    print(len(parents))
    write_rows(zip(parents, links))
    write_ints(suffixes)


if __name__ == "__main__":
    main()
