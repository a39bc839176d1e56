"""Making a workspace, in an empty folder or around the files already there."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ojpack.errors import OjpackError
from ojpack.workspace.files import detect_encoding, read_bytes, write_whole
from ojpack.workspace.scaffold.origin import Origin, named_origin, running_origin
from ojpack.workspace.scaffold.skeleton import (
    add_missing,
    render_skeleton,
    skeleton_files,
)
from ojpack.workspace.toml_file import read_toml
from ojpack.workspace.workspace import FORMAT, find_workspace, template_folders

REQUIREMENTS = "requirements-ojpack.txt"
_PROJECT = "pyproject.toml"


class Initialised(NamedTuple):
    made: list[str]
    # Files that were there already, and differ from what would have been made.
    kept: list[str]
    # Whether [tool.ojpack] was added to an existing pyproject.toml.
    marked: bool
    warnings: list[str]


def initialise(root: Path, spec: str | None) -> Initialised:
    for folder in (root, *(root / name for name in ("solvers", "build", "tests"))):
        if os.path.lexists(folder) and not os.path.isdir(folder):
            raise OjpackError(
                "this is a file, and a workspace needs a folder here",
                "Move it, or choose another folder.",
                folder,
            )
    warnings = []
    around = find_workspace(root)
    if around and around.root != root.resolve():
        warnings.append(f"this folder is inside the workspace {around.root}.")

    files = _fixed_files(root)
    if not os.path.lexists(root / REQUIREMENTS):
        origin = running_origin() if spec is None else named_origin(spec)
        files |= {**_rendered(origin), **origin.files}
        warnings += filter(None, [origin.warning])
    else:
        origin = Origin("") if spec is None else named_origin(spec)
        files |= _rendered(origin)
        wanted = {REQUIREMENTS: files.pop(REQUIREMENTS), **origin.files}
        if spec is not None and _differing(root, wanted):
            warnings.append(
                f"--from is not recorded, since {REQUIREMENTS} exists.\n"
                "  Delete that file and any wheel in vendor/, then run this again."
            )

    marked = _mark(root / _PROJECT, files[_PROJECT].decode())
    made = add_missing(root, files)
    kept = [name for name in _differing(root, files) if name != _PROJECT]
    return Initialised(sorted(made), sorted(kept), marked, warnings)


def _fixed_files(root: Path) -> dict[str, bytes]:
    """The problem's skeleton, for the user to edit, and what keeps folders in git."""
    skeleton = skeleton_files(template_folders(None), "problem").values()
    files = {f"templates/problem/{path.name}": read_bytes(path) for path in skeleton}
    empty = [name for name in ("solvers", "build") if not any((root / name).glob("*"))]
    return files | {f"{name}/.gitkeep": b"" for name in empty}


def _rendered(origin: Origin) -> dict[str, bytes]:
    variables = {"format": FORMAT, "requirement": origin.requirement}
    return render_skeleton(template_folders(None), "workspace", variables)


def _differing(root: Path, files: Mapping[str, bytes]) -> list[str]:
    return [
        name
        for name, data in files.items()
        if not os.path.isfile(root / name) or read_bytes(root / name) != data
    ]


def _mark(path: Path, table: str) -> bool:
    """Add `table` to the end of an existing project file that has no such table."""
    if not os.path.lexists(path):
        return False
    file = read_toml(path)
    tool = file.data.get("tool")
    if isinstance(tool, dict) and "ojpack" in tool:
        return False
    addition = ("\n" if file.text[-1:] in ("", "\n") else "\n\n") + table
    try:
        tomllib.loads(file.text + addition)
    except tomllib.TOMLDecodeError as error:
        remedy = "Add an empty table named tool.ojpack yourself, and run this again."
        raise OjpackError("can't add [tool.ojpack] to it", remedy, path) from error
    data = read_bytes(path)
    encoding = detect_encoding(data)
    text = data.decode(encoding)
    text += addition.replace("\n", "\r\n") if "\r\n" in text else addition
    write_whole(path.resolve(), text.encode(encoding))
    return True
