"""Readers of standard input. They mix freely with each other and with `input()`."""

from __future__ import annotations

import sys
from array import array
from collections.abc import Iterator

from ojlib.running.interpreter import IS_PYPY


def read_line() -> str:
    r"""The next line without its line end, or "" at the end of input. O(length).

    >>> import io; sys.stdin = io.StringIO(" a b \r\n")
    >>> read_line()
    ' a b '
    """
    return sys.stdin.readline().rstrip("\r\n")


def read_int() -> int:
    r"""The one integer on the next line. O(length).

    >>> import io; sys.stdin = io.StringIO("-7\n")
    >>> read_int()
    -7
    """
    return int(sys.stdin.readline())


def read_ints() -> list[int]:
    r"""The integers on the next line. O(length).

    >>> import io; sys.stdin = io.StringIO("1 2\n3\n")
    >>> read_ints()
    [1, 2]
    """
    return list(map(int, sys.stdin.readline().split()))


def read_all_tokens() -> list[str]:
    r"""The words in the rest of the input. O(length), about 60 bytes a word.

    >>> import io; sys.stdin = io.StringIO("add 2\npop\n")
    >>> read_all_tokens()
    ['add', '2', 'pop']
    """
    return sys.stdin.read().split()


def _int_pieces() -> Iterator[list[int]]:
    # In small pieces, since all the words at once take far more memory than ints.
    cut_word = ""
    while piece := sys.stdin.read(4096):
        words = (cut_word + piece).split()
        cut_word = "" if piece[-1].isspace() else words.pop()
        yield list(map(int, words))
    if cut_word:
        yield [int(cut_word)]


def _scan_ints(data: bytes) -> list[int]:
    # PyPy compiles this loop, and no word is ever built. `data` ends with a space.
    values = []
    at = 0
    while at < len(data):
        byte = data[at]
        at += 1
        if byte > 32:
            is_negative = byte == 45
            if is_negative:
                byte = data[at]
                at += 1
            has_digits = 48 <= byte <= 57
            number = 0
            while 48 <= byte <= 57:
                number = number * 10 + (byte - 48)
                byte = data[at]
                at += 1
            if byte > 32 or not has_digits:  # `int` reads it, or says what is wrong
                return list(map(int, data.decode().split()))
            values.append(-number if is_negative else number)
    return values


def read_all_ints() -> list[int]:
    r"""The integers in the rest of the input. O(length).

    >>> import io; sys.stdin = io.StringIO("2\n10 -20\n")
    >>> read_all_ints()
    [2, 10, -20]
    """
    if IS_PYPY and hasattr(sys.stdin, "buffer"):
        # With the buffer drained, the text layer gives just what it had read ahead.
        rest = sys.stdin.buffer.read()
        head = sys.stdin.read().encode()
        data = head + rest if head else rest
        return _scan_ints(data if data[-1:].isspace() else data + b" ")
    values: list[int] = []
    for piece in _int_pieces():
        values += piece
    return values


def read_int_array(typecode: str = "q") -> array[int]:
    r"""The integers in the rest of the input, in the least memory. O(length).

    Each must fit the typecode: 64 bits for "q", 32 bits for "i".

    >>> import io; sys.stdin = io.StringIO("2\n10 -20\n")
    >>> read_int_array("i")
    array('i', [2, 10, -20])
    """
    values = array(typecode)
    for piece in _int_pieces():
        values.fromlist(piece)
    return values
