"""Of a suffix's prefixes, those are new that the suffix before it in order lacks.

So subtract the common prefixes of neighbours from all n(n + 1) / 2. O(n log n).
"""

from ojlib import lcp_array, read_line, suffix_array


def solve(text: str) -> int:
    n = len(text)
    return n * (n + 1) // 2 - sum(lcp_array(text, suffix_array(text)))


def main() -> None:
    print(solve(read_line()))


if __name__ == "__main__":
    main()
