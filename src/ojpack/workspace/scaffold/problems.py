"""Making a problem's folder, and adding to one that exists."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from ojpack.errors import OjpackError
from ojpack.workspace.files import decode_text
from ojpack.workspace.problem import MARKER
from ojpack.workspace.scaffold.names import problem_folder
from ojpack.workspace.scaffold.skeleton import add_missing, render_skeleton
from ojpack.workspace.workspace import Workspace, template_folders


def new_problem(workspace: Workspace, name: str) -> Path:
    folder = problem_folder(workspace, name)
    if os.path.lexists(folder / MARKER):
        raise OjpackError(
            "this problem already exists", "Choose another name, or edit it.", folder
        )
    make_problem(workspace, folder, {})
    return folder


def make_problem(
    workspace: Workspace, folder: Path, settings: Mapping[str, Any]
) -> None:
    """Fill `folder` from the skeleton. `settings` replace the skeleton's own."""
    name = folder.relative_to(workspace.solvers).as_posix()
    problem = {**workspace.defaults._asdict(), **settings, "name": name}
    files = render_skeleton(
        template_folders(workspace), "problem", {"problem": problem}
    )
    try:
        marker = with_settings(decode_text(files.pop(MARKER, b"")), settings)
    except (TOMLKitError, UnicodeDecodeError) as error:
        raise OjpackError(
            f"the skeleton's {MARKER} is not valid TOML: {error}",
            'Fix it. Put text in quotes with `tojson`: title = {{ "A" | tojson }}',
            workspace.root / "templates" / "problem",
        ) from error
    # The marker goes last, so that a half-made folder is not yet a problem.
    add_missing(folder, {**files, MARKER: marker.encode()})


def with_settings(toml: str, settings: Mapping[str, Any]) -> str:
    """The file's text with these keys set, and its comments and layout kept."""
    document = tomlkit.parse(toml if toml[-1:] in ("", "\n") else toml + "\n")
    for key, value in settings.items():
        document[key] = value
    return tomlkit.dumps(document)
