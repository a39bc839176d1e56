"""Where a bundle's lines came from. The bundler writes this, the judge reads it."""

from collections.abc import Mapping
from typing import NamedTuple


class SourceLine(NamedTuple):
    path: str
    line: int


class SourceMap(NamedTuple):
    # One entry per line of the bundle; None for a line of the template.
    lines: tuple[SourceLine | None, ...]
    # An embedded module runs under a short file name and its own line numbers.
    # This maps that name to the user's file.
    embedded: Mapping[str, str]

    def origin(self, line: int) -> SourceLine | None:
        """The source of the bundle's line, counted from 1."""
        return self.lines[line - 1] if 1 <= line <= len(self.lines) else None
