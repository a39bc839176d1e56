"""What the editor extension CPH saves about a source file: its limits and tests."""

import json
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from ojpack.errors import OjpackError
from ojpack.workspace.addresses import identify
from ojpack.workspace.files import read_bytes
from ojpack.workspace.settings import SETTING_RULES

FOLDER = ".cph"
_SIZE_LIMIT = 64 << 20
# Older versions put a dot in front.
_NAME = re.compile(r"\.?(.+)_([0-9a-f]{32})\.prob")


class Saved(NamedTuple):
    # As the keys of problem.toml.
    settings: dict[str, Any]
    # Each test's input and answer.
    tests: list[tuple[str, str]]


def saved_files(folder: Path) -> dict[str, list[Path]]:
    """CPH's files in `folder`, by the name of the source that they belong to."""
    files: dict[str, list[Path]] = {}
    for path in sorted((folder / FOLDER).glob("*.prob")):
        if named := _NAME.fullmatch(path.name):
            files.setdefault(named[1], []).append(path)
    return files


def find_saved(source: Path) -> Path | None:
    """A folder that was moved has a file for each place, and CPH uses the newest."""
    files = saved_files(source.parent).get(source.name, [])
    return max(filter(os.path.isfile, files), key=os.path.getmtime, default=None)


def read_saved(path: Path) -> Saved:
    try:
        data = json.loads(read_bytes(path, _SIZE_LIMIT))
        tests = [(_text(t["input"]), _text(t.get("output"))) for t in data["tests"]]
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise OjpackError(
            "CPH's file is damaged: it isn't JSON with a list of `tests`",
            "Save the tests again in CPH, or delete the file.",
            path,
        ) from error
    for key in ("timeLimit", "memoryLimit"):
        if not isinstance(data.get(key), int | float | None):
            raise OjpackError(
                f"`{key}` in CPH's file is {data[key]!r:.40}, not a number",
                "Write a number without quotes or a unit, or remove that key.",
                path,
            )
    return Saved(_settings(data), tests)


def _text(value: object) -> str:
    if not isinstance(value, str | None):
        raise TypeError(value)
    return (value or "").replace("\xa0", " ")


def _settings(data: dict[str, Any]) -> dict[str, Any]:
    url, milliseconds = data.get("url"), data.get("timeLimit")
    # For a problem that came from no judge, CPH stores the file's path as its URL.
    if not (isinstance(url, str) and url.startswith(("http://", "https://"))):
        url = None
    address = identify(url)
    timed = isinstance(milliseconds, int | float) and 0 < milliseconds < 1e12
    found = {
        "title": url and data.get("name"),
        "url": url,
        "judge": address and address.judge,
        "time_limit": milliseconds / 1000 if milliseconds and timed else None,
        "memory_limit": data.get("memoryLimit"),
        "interactive": data.get("interactive"),
    }
    return {k: v for k, v in found.items() if v and SETTING_RULES[k].accepts(v)}
