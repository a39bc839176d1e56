"""Writers to standard output. They mix freely with `print`."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from itertools import islice

from ojlib.running.interpreter import IS_PYPY


def write_ints(values: Sequence[int], separator: str = " ") -> None:
    """Write the integers between separators, and end the line. O(n).

    >>> write_ints([3, -1, 2])
    3 -1 2
    """
    # On CPython one `%` is faster than a `str` for each. Small pieces keep memory low.
    field = "%d" + separator.replace("%", "%%")
    for start in range(0, len(values), 1024):
        piece = values[start : start + 1024]
        sys.stdout.write(separator if start else "")
        if IS_PYPY:
            sys.stdout.write(separator.join([str(int(value)) for value in piece]))
        else:
            sys.stdout.write((field * (len(piece) - 1) + "%d") % tuple(piece))
    sys.stdout.write("\n")


def write_lines(items: Iterable[object]) -> None:
    """Write each item on a line of its own, in small pieces. O(length).

    >>> write_lines(["YES", 2])
    YES
    2
    """
    if IS_PYPY:
        lines = items if isinstance(items, list) else list(items)
        for start in range(0, len(lines), 4096):
            sys.stdout.write("\n".join(map(str, lines[start : start + 4096])))
            sys.stdout.write("\n")
    else:
        remaining = iter(items)
        while piece := tuple(islice(remaining, 1024)):
            sys.stdout.write("%s\n" * len(piece) % piece)
