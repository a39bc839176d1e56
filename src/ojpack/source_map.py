"""Where a bundle's lines came from. The bundler writes this, the judge reads it."""

from collections.abc import Mapping
from typing import NamedTuple


class SourceLine(NamedTuple):
    path: str
    line: int


# One entry per line; None for a line of the template.
Origins = tuple[SourceLine | None, ...]


class SourceMap(NamedTuple):
    lines: Origins
    # An embedded module runs under a short file name, with line numbers of its own.
    embedded: Mapping[str, Origins]

    def origin(self, line: int, file: str | None = None) -> SourceLine | None:
        """The source of a line, counted from 1, of the bundle or an embedded `file`."""
        lines = self.lines if file is None else self.embedded.get(file, ())
        return lines[line - 1] if 1 <= line <= len(lines) else None
