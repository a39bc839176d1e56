"""A problem: a solution with its settings and its place in a workspace."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ojpack.workspace.profiles import JudgeProfile, find_profile, load_profiles
from ojpack.workspace.settings import SETTING_RULES, Settings
from ojpack.workspace.toml_file import read_toml
from ojpack.workspace.workspace import Workspace, check_judge, find_workspace

MARKER = "problem.toml"


class Problem(NamedTuple):
    # Its folder below solvers/, with forward slashes; for a lone file, the stem.
    name: str
    entry: Path
    settings: Settings
    workspace: Workspace | None
    # False for a `.py` file named on the command line that is no problem's solution.
    stored: bool = True

    @property
    def folder(self) -> Path:
        return self.entry.parent

    @property
    def bundle_path(self) -> Path:
        if self.stored and self.workspace:
            return self.workspace.build / f"{self.name}.py"
        return self.entry.with_suffix(".bundle.py")

    @property
    def import_paths(self) -> tuple[Path, ...]:
        """Where its own modules and the workspace's helpers are looked up."""
        if self.workspace is None:
            return (self.folder,)
        return (self.folder, self.workspace.solvers, *self.workspace.paths)

    @property
    def profiles(self) -> Mapping[str, JudgeProfile]:
        return self.workspace.profiles if self.workspace else load_profiles({})

    @property
    def profile(self) -> JudgeProfile | None:
        judge = self.settings.judge
        return None if judge is None else find_profile(self.profiles, judge)


def load_problem(workspace: Workspace, folder: Path) -> Problem:
    file = read_toml(folder / MARKER)
    file.check(file.data, SETTING_RULES)
    check_judge(file, file.data.get("judge"), workspace.profiles)
    return Problem(
        name=folder.relative_to(workspace.solvers).as_posix(),
        entry=folder / "solution.py",
        settings=workspace.defaults._replace(**file.data),
        workspace=workspace,
    )


def load_file(path: Path) -> Problem:
    """Any `.py` file as a problem, with the settings of the folder that it is in."""
    path = path.resolve()
    workspace = find_workspace(path.parent)
    settings = workspace.defaults if workspace else Settings()
    in_problem = (path.parent / MARKER).is_file()
    if in_problem and workspace and workspace.solvers in path.parent.parents:
        problem = load_problem(workspace, path.parent)
        if problem.entry == path:
            return problem
        settings = problem.settings
    return Problem(path.stem, path, settings, workspace, stored=False)
