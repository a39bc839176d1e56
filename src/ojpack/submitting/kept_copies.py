"""Keeping each file that went to the judge, as it was."""

import re
from contextlib import suppress
from pathlib import Path

from ojpack.workspace.files import read_bytes, write_whole
from ojpack.workspace.problem import Problem


def keep_copy(problem: Problem, text: str) -> Path:
    """Write `text` as the next numbered copy, unless it is the latest already."""
    folder, stem = problem.submitted_folder, problem.entry.stem
    pattern = re.compile(rf"{re.escape(stem)}-([1-9][0-9]*)\.py", re.IGNORECASE)
    last = 0
    with suppress(OSError):  # There is no such folder yet.
        names = (pattern.fullmatch(path.name) for path in folder.iterdir())
        last = max((int(name[1]) for name in names if name), default=0)
    path = folder / f"{stem}-{last}.py"
    if not (last and path.is_file() and read_bytes(path) == text.encode()):
        path = folder / f"{stem}-{last + 1}.py"
        write_whole(path, text)
    return path
