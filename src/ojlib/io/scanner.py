"""Readers that go by words, wherever the lines end.

They read no further than the end of the last line that they need, so they mix with
the other readers and `input()`, and suit an interactive problem.
"""

from __future__ import annotations

import sys
from typing import Any

from ojlib.io.parsing import FEW, PIECE, cut_last_word, parse_ints

__all__ = ["scan_int", "scan_ints", "scan_word"]


class _BegunLine:
    """Stands in for `sys.stdin` while a line has words left, for any reader to get."""

    def __init__(self, line: str, words: list[str], taken: int) -> None:
        self.stream: Any = sys.stdin
        self.line = line
        self.words = words
        self.taken = taken

    def finish(self) -> None:
        self.line, self.words, self.taken = "", [], 0
        sys.stdin = self.stream

    def readline(self, size: int = -1) -> Any:
        if not self.line:  # it was bound to a name while its line lasted
            return sys.stdin.readline(size)
        rest = self.line.split(None, self.taken)[-1] if self.taken else self.line
        if not 0 <= size < len(rest):
            self.finish()
            return rest
        self.line, self.words, self.taken = rest[size:], rest[size:].split(), 0
        return rest[:size]

    def read(self, size: int = -1) -> Any:
        head = self.readline(size)
        if len(head) == size:
            return head
        return head + sys.stdin.read(size - len(head) if size > 0 else -1)

    def readlines(self) -> list[str]:
        return list(self)

    def __iter__(self) -> _BegunLine:
        return self

    def __next__(self) -> Any:
        return self.readline() if self.line else next(sys.stdin)


def _scan_words(count: int, cut_word: str = "") -> list[str]:
    found: list[str] = []
    begun: Any = sys.stdin
    if isinstance(begun, _BegunLine):
        found = begun.words[begun.taken : begun.taken + count]
        begun.taken += len(found)
        if begun.taken == len(begun.words):
            begun.finish()
    while len(found) < count:
        line = cut_word + sys.stdin.readline()
        cut_word = ""
        wanted = count - len(found)
        if not line:
            raise EOFError(f"the input ended with {wanted} more word(s) to read")
        words = line.split()
        if len(words) > wanted:
            sys.stdin = _BegunLine(line, words, wanted)
            return found + words[:wanted]
        found += words
    return found


def scan_word() -> str:
    r"""The next word, on this line or a later one. O(length).

    What is left of its line goes to whichever reader comes next, also `input()`. Only
    a `sys.stdin.readline` that was bound to a name earlier passes over that rest.

    Also known as: token, next, cin.

    >>> import io; sys.stdin = io.StringIO("\nsay hello there\n")
    >>> scan_word(), input()
    ('say', 'hello there')
    """
    begun: Any = sys.stdin
    if isinstance(begun, _BegunLine) and begun.taken + 1 < len(begun.words):
        begun.taken += 1
        return begun.words[begun.taken - 1]
    return _scan_words(1)[0]


def scan_int() -> int:
    r"""The next integer, on this line or a later one. O(length).

    Also known as: nextInt, scanf, cin.

    >>> import io; sys.stdin = io.StringIO("4 -5\n")
    >>> scan_int(), scan_int()
    (4, -5)
    """
    return int(scan_word())


def scan_ints(count: int) -> list[int]:
    r"""The next `count` integers, however they are spread over lines. O(length).

    Many at once are scanned in pieces, which is quicker than `read_ints` and takes
    less memory. Raises EOFError if there are too few.

    Also known as: fast input, fast IO, scanner.

    >>> import io; sys.stdin = io.StringIO("1 2\n3\nnext\n")
    >>> scan_ints(3), input()
    ([1, 2, 3], 'next')
    """
    if count < 0:
        raise ValueError(f"can't read {count} integers")
    if count <= FEW:
        return list(map(int, _scan_words(count)))
    values = [0] * count  # PyPy is slow to grow a long list
    done = 0
    begun: Any = sys.stdin
    if isinstance(begun, _BegunLine):
        done = min(count, len(begun.words) - begun.taken)
        values[:done] = map(int, _scan_words(done))
    cut_word = ""
    while count - done > FEW:
        # A word and its space take two characters, so this stays short of the last.
        piece = sys.stdin.read(min(PIECE, 2 * (count - done - 1)))
        if not piece:
            break
        whole_words, cut_word = cut_last_word(cut_word + piece)
        found = parse_ints(whole_words)
        values[done : done + len(found)] = found
        done += len(found)
    values[done:] = map(int, _scan_words(count - done, cut_word))
    return values
