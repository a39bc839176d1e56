"""Talking to the judge in an interactive problem."""

import sys

__all__ = ["ask"]


def ask(*query: object) -> str:
    r"""Send the words as one line, flush, and return the reply, stripped. O(length).

    Blank lines are skipped. Raises EOFError if the judge has stopped.

    Also known as: interactive query.

    >>> import io; sys.stdin = io.StringIO(">=\n")
    >>> ask("?", 50)
    ? 50
    '>='
    """
    sys.stdout.write(" ".join(map(str, query)) + "\n")
    sys.stdout.flush()
    while line := sys.stdin.readline():
        if reply := line.strip():
            return reply
    raise EOFError("the judge sent no reply")
