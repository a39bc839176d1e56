"""From the TARGET arguments of a command to the problems that they name."""

import os
from collections.abc import Sequence
from pathlib import Path

from ojpack.errors import OjpackError, suggestion
from ojpack.workspace.problem import MARKER, Problem, load_file, load_problem
from ojpack.workspace.workspace import Workspace, find_workspace, require_workspace


def problem_folders(top: Path) -> list[Path]:
    """The problems' folders at or below `top`, in order."""
    found = []
    for folder, children, files in os.walk(top):
        if MARKER in files:
            found.append(Path(folder))
            children.clear()
        children[:] = sorted(name for name in children if not name.startswith("."))
    return found


def select_problems(targets: Sequence[str], files: bool = False) -> list[Problem]:
    """The problems that `targets` name. With `files`, a `.py` file is one too."""
    if not targets:
        workspace = require_workspace(Path.cwd())
        return [load_problem(workspace, f) for f in _folders_here(workspace)]
    chosen = {}
    for target in targets:
        for problem in _select(target, files):
            chosen[problem.entry] = problem
    return list(chosen.values())


def select_problem(target: str | None, files: bool = False) -> Problem:
    """The one problem that `target` names, or that the user stands in."""
    problems = select_problems([target] if target else [], files)
    if not problems:
        raise OjpackError(
            "this workspace has no problems",
            "Make one with `ojpack new NAME` or `ojpack import`.",
        )
    if len(problems) > 1:
        names = ", ".join(problem.name for problem in problems[:5])
        raise OjpackError(
            f"this command takes one problem, and there are {len(problems)} here",
            f"Name one: {names}{', ...' if len(problems) > 5 else ''}",
        )
    return problems[0]


def _folders_here(workspace: Workspace) -> list[Path]:
    here = Path.cwd().resolve()
    inside = [f for f in (here, *here.parents) if workspace.solvers in f.parents]
    for folder in inside:
        if (folder / MARKER).is_file():
            return [folder]
    return (problem_folders(here) if inside else []) or problem_folders(
        workspace.solvers
    )


def _select(target: str, files: bool) -> list[Problem]:
    path = Path(target)
    if os.path.isfile(path) and path.suffix == ".py":
        problem = load_file(path)
        if files or problem.stored:
            return [problem]
        raise OjpackError(
            "this file is not a problem's solution.py, so it has no tests",
            "Name a problem, or use `ojpack run` for a lone file.",
            path,
        )
    if os.path.isdir(path) and (workspace := find_workspace(path)):
        folder = path.resolve()
        folder = workspace.solvers if folder == workspace.root else folder
        if folder.is_relative_to(workspace.solvers) and (
            folders := problem_folders(folder)
        ):
            return [load_problem(workspace, f) for f in folders]
    if path.suffix == ".py" and find_workspace(Path.cwd()) is None:
        raise OjpackError("no such file", "Check the file's name.", path)
    return _select_by_name(require_workspace(Path.cwd()), target)


def _select_by_name(workspace: Workspace, target: str) -> list[Problem]:
    name = target.replace("\\", "/").strip("/")
    folders = {
        folder.relative_to(workspace.solvers).as_posix(): folder
        for folder in problem_folders(workspace.solvers)
    }
    chosen = [known for known in folders if f"{known}/".startswith(f"{name}/")]
    if not chosen:
        chosen = [known for known in folders if known.endswith(f"/{name}")]
        if len(chosen) > 1:
            raise OjpackError(
                f"{target!r} names {len(chosen)} problems",
                f"Give the full name: {', '.join(chosen[:5])}",
            )
    if chosen:
        return [load_problem(workspace, folders[known]) for known in chosen]
    if os.path.isfile(workspace.solvers / name / "solution.py"):
        raise OjpackError(
            f"the folder has no {MARKER}, so it is not a problem",
            f"Add a {MARKER} to it; an empty one will do.",
            workspace.solvers / name,
        )
    fallback = "Make it with `ojpack new` or `ojpack import`, or see solvers/."
    raise OjpackError(
        f"unknown problem {target!r}", suggestion(name, list(folders), fallback)
    )
