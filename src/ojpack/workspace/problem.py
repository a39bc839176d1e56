"""A problem: a solution with its settings and its place in a workspace."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ojpack.workspace.profiles import (
    COMPARISON_KEYS,
    JudgeProfile,
    find_profile,
    load_profiles,
)
from ojpack.workspace.settings import SETTING_RULES, Settings
from ojpack.workspace.target import Target, make_target
from ojpack.workspace.toml_file import read_toml
from ojpack.workspace.workspace import Workspace, check_judge, find_workspace

MARKER = "problem.toml"
SOLUTION = "solution.py"


class Problem(NamedTuple):
    # Its folder below solvers/, with forward slashes; for a lone file, the stem.
    name: str
    entry: Path
    settings: Settings
    workspace: Workspace | None
    # False for a `.py` file named on the command line that is no problem's solution.
    stored: bool = True
    # The settings that the user gave, which win over the judge's way to compare.
    given_keys: tuple[str, ...] = ()

    @property
    def folder(self) -> Path:
        return self.entry.parent

    @property
    def settings_path(self) -> Path:
        return self.folder / MARKER

    @property
    def solution_path(self) -> Path:
        return self.folder / SOLUTION

    @property
    def tests_folder(self) -> Path:
        return self.folder / "tests"

    @property
    def checker_path(self) -> Path:
        return self.folder / "checker.py"

    @property
    def interactor_path(self) -> Path:
        return self.folder / "interactor.py"

    @property
    def generator_path(self) -> Path:
        return self.folder / "gen.py"

    @property
    def brute_path(self) -> Path:
        return self.folder / "brute.py"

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

    @property
    def target(self) -> Target:
        return make_target(self.settings, self.profile)

    def with_settings(self, **changes: Any) -> "Problem":
        """This problem, as if its `problem.toml` had these keys too."""
        given = tuple(sorted({*self.given_keys, *changes}))
        settings = self.settings._replace(**changes)
        profile = self._replace(settings=settings).profile
        comparison = profile.comparison if profile else {}
        defaults: dict[str, Any] = {
            key: comparison.get(key, Settings._field_defaults[key])
            for key in COMPARISON_KEYS
            if key not in given
        }
        return self._replace(settings=settings._replace(**defaults), given_keys=given)


def load_problem(workspace: Workspace, folder: Path) -> Problem:
    file = read_toml(folder / MARKER)
    file.check(file.data, SETTING_RULES)
    check_judge(file, file.data.get("judge"), workspace.profiles)
    return Problem(
        name=folder.relative_to(workspace.solvers).as_posix(),
        entry=folder / SOLUTION,
        settings=workspace.defaults,
        workspace=workspace,
        given_keys=workspace.given_keys,
    ).with_settings(**file.data)


def load_file(path: Path) -> Problem:
    """Any `.py` file as a problem, with the settings of the folder that it is in."""
    path = path.resolve()
    workspace = find_workspace(path.parent)
    settings = workspace.defaults if workspace else Settings()
    given = workspace.given_keys if workspace else ()
    in_problem = (path.parent / MARKER).is_file()
    if in_problem and workspace and workspace.solvers in path.parent.parents:
        problem = load_problem(workspace, path.parent)
        if problem.entry == path:
            return problem
        settings, given = problem.settings, problem.given_keys
    return Problem(path.stem, path, settings, workspace, False, given).with_settings()
