"""Rendering the jinja2 templates, the workspace's own before the built-in ones."""

import os
import re
import traceback
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import jinja2

from ojpack.errors import OjpackError
from ojpack.workspace.files import decode_text, read_bytes

REMEDY = "Fix the template, or delete it to get the built-in one."
SIZE_LIMIT = 1 << 20


def _read_if_there(path: str) -> bytes | None:
    return read_bytes(Path(path), SIZE_LIMIT) if os.path.isfile(path) else None


class Templates:
    """Each template comes from the first of `folders` in which `read` finds it."""

    def __init__(
        self,
        folders: Sequence[Path],
        read: Callable[[str], bytes | None] = _read_if_there,
    ) -> None:
        self._folders = folders
        self._read = read
        # The file of each template that was loaded, by its name.
        self.paths: dict[str, str] = {}
        self._environment = jinja2.Environment(
            loader=jinja2.FunctionLoader(self._load),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        self._environment.filters["comment"] = comment

    def render(self, name: str, variables: Mapping[str, object]) -> str:
        try:
            return self._environment.get_template(name).render(variables)
        except OjpackError:
            raise
        except Exception as error:  # a template's expressions can raise anything
            raise self._explained(error, name) from error

    def _load(self, name: str) -> tuple[str, str, None] | None:
        for folder in self._folders:
            path = os.path.normpath(folder / name)
            if (data := self._read(path)) is not None:
                self.paths[name] = path
                try:
                    return decode_text(data), path, None
                except UnicodeError as error:
                    remedy = "Save it as UTF-8."
                    raise OjpackError("not UTF-8 text", remedy, path) from error
        return None

    def _explained(self, error: Exception, name: str) -> OjpackError:
        # jinja2 puts the template's own lines into the traceback.
        frames = traceback.extract_tb(error.__traceback__)
        ours = [
            (f.filename, f.lineno) for f in frames if f.filename in self.paths.values()
        ]
        path, line = ours[-1] if ours else (self.paths.get(name, name), None)
        cause = getattr(error, "message", None) or error
        if isinstance(error, jinja2.TemplateNotFound):
            cause = f"there is no template {error.name!r}"
        return OjpackError(f"bad template: {cause}", REMEDY, path, line)


def comment(value: object) -> str:
    """Text that stays inside a `#` comment, and is no directive to Python or black."""
    text = "".join(c if c.isprintable() else " " for c in str(value)).strip()
    return re.sub(r"(coding|fmt|yapf)([:=])", r"\1 \2", text)
