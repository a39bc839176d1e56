"""Lets `python solution.py` import its workspace's helpers, as the bundler does.

`ojpack-helpers.pth` calls this as Python starts any script, so it imports next to
nothing until it has seen that the script is below a folder named solvers.
"""

import os
import sys


def add_helper_folders(script: str) -> None:
    try:
        folder = os.path.dirname(os.path.realpath(script))
    except OSError:  # the working folder is gone
        return
    if "solvers" in folder.split(os.sep):
        # As in a bundle, they come after the standard library and before packages.
        packages = (
            i for i, entry in enumerate(sys.path) if entry.endswith("-packages")
        )
        place = next(packages, len(sys.path))
        sys.path[place:place] = [
            f for f in _helper_folders(folder) if f not in sys.path
        ]


def _helper_folders(script_folder: str) -> list[str]:
    from pathlib import Path

    from ojpack.errors import OjpackError
    from ojpack.workspace.problem import enclosing_problem
    from ojpack.workspace.workspace import find_workspace

    folder = Path(script_folder)
    try:
        workspace = find_workspace(folder)
    except OjpackError:  # ojpack's commands report it; a plain script goes on
        return []
    if workspace is None or not folder.is_relative_to(workspace.solvers):
        return []
    home = enclosing_problem(workspace, folder)
    above = [home] if home and home != folder else []
    return list(map(str, (*above, workspace.solvers, *workspace.paths)))
