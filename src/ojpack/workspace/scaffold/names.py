"""Problems' names: folders below solvers/ that every system can hold."""

import os
import re
import unicodedata
from pathlib import Path

from ojpack.errors import OjpackError
from ojpack.workspace.lookup import problem_folders
from ojpack.workspace.problem import MARKER, SOLUTION
from ojpack.workspace.workspace import Workspace

_MOST_BYTES = 160
_MOST_SLUG_BYTES = 64
_DEVICE = re.compile(
    r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\..*)?"
)
_EXAMPLE = "Use letters, digits and _, with / for a group: round_900/a."


def slug(text: str, separators: str = "_") -> str:
    """Any text as one safe file name, which is empty if it has no letter or digit."""
    plain = unicodedata.normalize("NFKC", text).lower()
    plain = re.sub(rf"[^\w{re.escape(separators)}]+", "_", re.sub("['’]", "", plain))
    short = plain.lstrip("_" + separators).encode()[:_MOST_SLUG_BYTES]
    name = short.decode(errors="ignore").rstrip("_" + separators)
    return f"_{name}" if _DEVICE.fullmatch(name) else name


def problem_folder(workspace: Workspace, name: str) -> Path:
    """Where the problem `name` is, or can be made."""
    parts = name.replace("\\", "/").removeprefix("solvers/").rstrip("/").split("/")
    if fault := _fault(parts):
        raise OjpackError(f"{name!r:.80} can't name a problem: {fault}", _EXAMPLE)
    folder = workspace.solvers
    for part in parts:
        if folder != workspace.solvers and os.path.isfile(folder / MARKER):
            raise _taken(folder, "a problem, so it can't hold another")
        siblings = os.listdir(folder) if os.path.isdir(folder) else []
        twins = [other for other in siblings if other.lower() == part.lower()]
        if twins and part not in twins:
            raise _taken(folder / twins[0], f"the same name as {part!r} on Windows")
        folder /= part
        if twins and not os.path.isdir(folder):
            raise _taken(folder, "a file")
    if not os.path.isfile(folder / MARKER):
        if problem_folders(folder):
            raise _taken(folder, "a group of problems")
        if any(folder.glob("*.py")) and not os.path.isfile(folder / SOLUTION):
            raise _taken(folder, "a package of helpers")
    return folder


def _fault(parts: list[str]) -> str | None:
    try:
        if len(os.fsencode("/".join(parts))) > _MOST_BYTES:
            return f"it is longer than {_MOST_BYTES} bytes"
    except UnicodeEncodeError:
        return "this system's file names can't hold its letters"
    for part in parts:
        if part in ("", ".", ".."):
            return "it must be a folder below solvers/"
        if not part.isprintable() or set(part) & set(':*?"<>|'):
            return "Windows forbids one of its characters"
        if _DEVICE.fullmatch(part):
            return f"Windows reserves {part!r}"
        if part[0] in ".- " or part[-1] in ". ":
            return f"{part!r} starts or ends with punctuation"
        if part.endswith(".py"):
            return "a problem is a folder, not a .py file"
    return None


def _taken(path: Path, what: str) -> OjpackError:
    return OjpackError(f"this is {what}", "Choose another name.", path)
