"""Prepares an interactor or a checker program that is written in Python."""

import builtins
import io
import os
import sys
from types import TracebackType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FAILED = 3


def fail(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """Python's exit code for a crash is 1, which would pass for a rejection."""
    sys.__excepthook__(kind, error, trace)
    sys.stderr.flush()
    os._exit(FAILED)


class RawInput(io.RawIOBase):
    """Standard input by way of `os.read`, where it can be watched."""

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: "Any") -> int:
        data = os.read(0, len(buffer))
        buffer[: len(data)] = data
        return len(data)


def watch_input(marker: str) -> None:
    """Make the file `marker` once the end of standard input has been read."""
    plain_read, plain_open = os.read, builtins.open

    def read(descriptor: int, size: int, /) -> bytes:
        data = plain_read(descriptor, size)
        if descriptor == 0 and size and not data:
            plain_open(marker, "w").close()
        return data

    def open(file: "Any", mode: str = "r", *rest: "Any", **named: "Any") -> "Any":
        if file == 0:
            return sys.stdin.buffer if "b" in mode else sys.stdin
        return plain_open(file, mode, *rest, **named)

    os.read, builtins.open = read, open
    sys.stdin = io.TextIOWrapper(io.BufferedReader(RawInput()), "utf-8", "replace")


def install(end_of_input_marker: str | None = None) -> None:
    sys.excepthook = fail
    if end_of_input_marker:
        watch_input(end_of_input_marker)
