"""Renders a jinja2 template, and finds the user's code again in the result."""

import os
import re
import traceback
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import jinja2

from ojpack.bundler.load.disk import Disk
from ojpack.bundler.syntax.mapped_text import MappedText
from ojpack.errors import OjpackError
from ojpack.source_map import SourceLine
from ojpack.workspace.files import decode_text

_SIZE_LIMIT = 1 << 20
REMEDY = "Fix the template, or delete it to get the built-in one."


class Templates:
    def __init__(self, disk: Disk, folders: Sequence[Path]) -> None:
        self.disk = disk
        self.folders = folders
        self.paths: list[str] = []
        self.environment = jinja2.Environment(
            loader=jinja2.FunctionLoader(self._load),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        self.environment.filters["comment"] = _as_comment

    def _load(self, name: str) -> tuple[str, str, None] | None:
        for folder in self.folders:
            path = os.path.normpath(folder / name)
            if self.disk.has_file(*os.path.split(path)):
                self.paths.append(path)
                try:
                    return decode_text(self.disk.read(path, _SIZE_LIMIT)), path, None
                except UnicodeError as error:
                    raise OjpackError(
                        "not UTF-8 text", "Save it as UTF-8.", path
                    ) from error
        return None

    def render(
        self, name: str, variables: Mapping[str, object], pieces: Iterable[MappedText]
    ) -> MappedText:
        """`pieces` is the code among the variables, which the result must contain."""
        try:
            text = self.environment.get_template(name).render(variables)
        except OjpackError:
            raise
        except Exception as error:  # a template's expressions can raise anything
            raise self._error(error) from error
        lines = text.split("\n")
        origins: list[SourceLine | None] = [None] * len(lines)
        finder = _LineFinder(lines)
        for piece in pieces:
            if piece.text.strip():
                start = finder.find(piece.text.split("\n"))
                if start is None:
                    origin = next(filter(None, piece.origins), None)
                    what = os.path.basename(origin.path) if origin else "the imports"
                    cause = f"the template leaves out or changes the code of {what}"
                    raise OjpackError(cause, REMEDY, self.paths[0])
                origins[start : start + len(piece.origins)] = piece.origins
        return MappedText(text, tuple(origins))

    def _error(self, error: Exception) -> OjpackError:
        frames = traceback.extract_tb(error.__traceback__)
        places = [(f.filename, f.lineno) for f in frames if f.filename in self.paths]
        path, line = places[-1] if places else (next(iter(self.paths), None), None)
        cause = str(error).partition("\n")[0]
        if isinstance(error, jinja2.TemplateNotFound):
            cause = f"there is no template {cause!r}"
        return OjpackError(f"bad template: {cause}", REMEDY, path, line)


class _LineFinder:
    """Finds runs of lines, indented or not, preferring the order that they come in."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = [line.strip() for line in lines]
        self.cursor = 0

    def find(self, wanted: list[str]) -> int | None:
        first, *rest = (line.strip() for line in wanted)
        ahead = range(self.cursor, len(self.lines) - len(rest))
        for starts in (ahead, range(self.cursor)):
            for start in starts:
                end = start + len(wanted)
                if first in self.lines[start] and self._continues(start, rest):
                    if self.lines[start].endswith(first) or not rest:
                        self.cursor = end
                        return start
        return None

    def _continues(self, start: int, rest: list[str]) -> bool:
        """Its last line may be followed by more, as a string is by a comma."""
        found = self.lines[start + 1 : start + 1 + len(rest)]
        return not rest or (found[:-1] == rest[:-1] and found[-1].startswith(rest[-1]))


def _as_comment(value: object) -> str:
    """Text that stays inside a `#` comment, and that no tool takes for an order."""
    text = "".join(c if c.isprintable() else " " for c in str(value)).strip()
    return re.sub(r"(coding|fmt|yapf)([:=])", r"\1 \2", text)
