"""Making a workspace, in an empty folder or around the files already there."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ojpack.errors import OjpackError
from ojpack.workspace.files import detect_encoding, read_bytes, write_whole
from ojpack.workspace.scaffold.origin import Origin, named_origin, running_origin
from ojpack.workspace.scaffold.skeleton import (
    add_missing,
    render_skeleton,
    skeleton_files,
)
from ojpack.workspace.settings import PYTHON_NAMES
from ojpack.workspace.toml_file import read_toml
from ojpack.workspace.workspace import (
    FORMAT,
    Workspace,
    find_workspace,
    template_folders,
)

REQUIREMENTS = "requirements-ojpack.txt"
_PROJECT = "pyproject.toml"
# What CI installs where no judge says which version.
_NEWEST_PYPY = (3, 11)


class Initialised(NamedTuple):
    made: list[str]
    # Files that were there already, and differ from what would have been made.
    kept: list[str]
    # Whether [tool.ojpack] was added to an existing pyproject.toml.
    marked: bool
    warnings: list[str]


class Machine(NamedTuple):
    """What a new workspace needs to know of the installed Pythons."""

    has_pypy: bool
    # The command that installs it.
    install_pypy: str


def initialise(root: Path, spec: str | None, machine: Machine) -> Initialised:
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

    existing = around if around and around.root == root.resolve() else None
    variables = _variables(root, existing, machine)
    files = _fixed_files(root)
    if not os.path.lexists(root / REQUIREMENTS):
        origin = running_origin() if spec is None else named_origin(spec)
        files |= {**_rendered(origin, variables), **origin.files}
        warnings += filter(None, [origin.warning])
    else:
        origin = Origin("") if spec is None else named_origin(spec)
        files |= _rendered(origin, variables)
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


def _variables(
    root: Path, existing: Workspace | None, machine: Machine
) -> dict[str, Any]:
    project = root / _PROJECT
    tools = read_toml(project).data.get("tool") if project.is_file() else None
    paths = existing.paths if existing else ()
    return {
        **machine._asdict(),
        "format": FORMAT,
        "target_python": _python_for_ci(existing, machine),
        "helper_folders": ["solvers", *(_from_root(p, root.resolve()) for p in paths)],
        # A pyrightconfig.json would switch the user's own settings off.
        "has_pyright_settings": isinstance(tools, dict)
        and not {"pyright", "basedpyright"}.isdisjoint(tools),
    }


def _python_for_ci(existing: Workspace | None, machine: Machine) -> str | None:
    """The workspace's target, as setup-python spells it."""
    if existing is None:
        return "pypy{}.{}".format(*_NEWEST_PYPY) if machine.has_pypy else None
    settings = existing.defaults
    if settings.python is None:
        return None
    kind = PYTHON_NAMES[settings.python]
    profile = existing.profiles[settings.judge.lower()] if settings.judge else None
    python = profile.pythons.get(kind) if profile else None
    version = python.version if python else None
    if kind == "pypy":
        return "pypy{}.{}".format(*(version or _NEWEST_PYPY))
    return "{}.{}".format(*version) if version else None


def _from_root(path: Path, root: Path) -> str:
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


def _rendered(origin: Origin, variables: Mapping[str, Any]) -> dict[str, bytes]:
    variables = {**variables, "requirement": origin.requirement}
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
