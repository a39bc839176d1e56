"""Rendering the jinja2 templates, the workspace's own before the built-in ones."""

import traceback
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2

from ojpack.errors import OjpackError
from ojpack.workspace.files import decode_text, read_bytes


def comment(value: object) -> str:
    """Any text on one printable line, so that it can't leave a comment."""
    return "".join(filter(str.isprintable, " ".join(str(value).split())))


def render_template(
    folders: Sequence[Path], name: str, variables: Mapping[str, Any]
) -> str:
    """Render `name` from the first of `folders` that has it."""
    loaded: list[str] = []

    def load(wanted: str) -> tuple[str, str, None] | None:
        for path in (folder / wanted for folder in folders):
            if path.is_file():
                loaded.append(str(path))
                return _read_template(path), str(path), None
        return None

    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(load),
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["comment"] = comment
    try:
        return environment.get_template(name).render(variables)
    except OjpackError:
        raise
    except Exception as error:  # A template's expressions can raise anything.
        # jinja2 puts the template's own lines into the traceback.
        frames = traceback.extract_tb(error.__traceback__)
        frame = next((f for f in reversed(frames) if f.filename in loaded), None)
        raise OjpackError(
            f"the template fails: {getattr(error, 'message', None) or error}",
            "Fix it, or delete it to use the built-in one.",
            frame.filename if frame else name,
            frame.lineno if frame else None,
        ) from error


def _read_template(path: Path) -> str:
    try:
        return decode_text(read_bytes(path))
    except UnicodeDecodeError as error:
        raise OjpackError("not UTF-8 text", "Save it as UTF-8.", path) from error
