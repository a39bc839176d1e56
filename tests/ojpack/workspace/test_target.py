"""From settings and profiles to the Python that runs a submission."""

import math

import pytest

from ojpack.errors import OjpackError
from ojpack.workspace.problem import load_problem
from ojpack.workspace.workspace import find_workspace


@pytest.fixture
def load(workspace):
    def run(project="", **keys):
        settings = "".join(f"{key} = {value!r}\n" for key, value in keys.items())
        files = {"solvers/a/problem.toml": settings.replace("False", "false")}
        root = workspace({**files, "pyproject.toml": f"[tool.ojpack]\n{project}"})
        return load_problem(find_workspace(root), root / "solvers/a")

    return run


@pytest.mark.parametrize(
    ("judge", "python", "title", "ceiling", "warns", "stack"),
    [
        ("codeforces", None, "Python", (3, 10), False, 1.9),
        ("codeforces", "pypy3", "PyPy 3.10", (3, 10), False, 3),
        ("codeforces", "python3", "CPython 3.13", (3, 13), False, 1.9),
        ("timus", "cpython", "CPython 3.12", (3, 12), False, 1.9),
        ("atcoder", "pypy", "PyPy 3.11", (3, 11), False, 64),
        ("cses", None, "Python", (3, 9), True, 8),
        ("cses", "pypy", "PyPy 3.9", (3, 9), False, 8),
        ("kattis", None, "Python", (3, 11), True, math.inf),
        ("library_checker", "cpython", "CPython 3.10", (3, 10), False, math.inf),
        ("dmoj", "pypy", "PyPy", None, False, math.inf),
        (None, "pypy", "PyPy", None, False, 8),
        (None, None, "Python", None, False, 8),
    ],
)
def test_the_built_in_profiles(load, judge, python, title, ceiling, warns, stack):
    keys = {key: v for key, v in {"judge": judge, "python": python}.items() if v}
    target = load(**keys).target
    found = target.title, target.ceiling, target.ceiling_warns, target.stack_mib
    assert found == (title, ceiling, warns, stack)


def test_a_python_that_the_judge_lacks_is_an_error(load):
    with pytest.raises(OjpackError, match="Kattis has no CPython\n.*--for pypy"):
        assert load(judge="kattis", python="cpython").target


def test_a_workspaces_oldest_python_caps_the_syntax_of_both(load):
    project = "[tool.ojpack.judges.codeforces]\npython = '3.11'"
    for python, version in [("pypy", (3, 11)), ("cpython", (3, 13))]:
        target = load(project, judge="codeforces", python=python).target
        assert (target.version, target.ceiling) == (version, (3, 11))


def test_a_workspace_changes_one_python_of_a_profile(load):
    project = "[tool.ojpack.judges.codeforces.pypy]\nversion = '3.11'\nstack = 64"
    target = load(project, judge="codeforces", python="pypy").target
    assert (target.ceiling, target.stack_mib) == ((3, 11), 64)
    assert load(project, judge="codeforces", python="cpython").target.stack_mib == 1.9


def test_a_workspaces_languages_go_to_their_implementations(load):
    project = "[tool.ojpack.judges.own]\nlanguages = ['Py 3', 'PyPy 7']"
    assert load(project, judge="own", python="pypy").target.language == "PyPy 7"
    assert load(project, judge="own", python="cpython").target.language == "Py 3"


def test_a_profile_may_describe_only_one_python(load):
    project = "[tool.ojpack.judges.own.pypy]\nversion = '3.9'"
    target = load(project, judge="own").target
    assert (target.ceiling, target.ceiling_warns) == ((3, 9), True)


def test_which_imports_are_left_to_the_judge(load):
    target = load(judge="atcoder", python="pypy").target
    assert target.keeps_import("numpy", None) and target.keeps_import(
        "sympy", "installed"
    )
    assert not target.keeps_import("numba", None)
    assert not target.keeps_import("z3", "own")
    assert not target.keeps_import("sortedcontainers", "installed")
    assert target.keeps_import("sortedcontainers", None)
    project = "[tool.ojpack.judges.atcoder]\nprovided = ['sortedcontainers']"
    target = load(project, judge="atcoder").target
    assert target.provided == ("sortedcontainers",)
    assert target.keeps_import("sortedcontainers", "installed")


def test_the_judges_comparison_yields_to_the_users(load):
    assert load(judge="kattis").settings.ignore_case
    assert not load(judge="kattis", ignore_case=False).settings.ignore_case
    assert not load("ignore_case = false", judge="kattis").settings.ignore_case
    assert not load(judge="kattis").with_settings(judge="cses").settings.ignore_case


@pytest.mark.parametrize(
    "line",
    [
        "stack = 0",
        "stack = [1]",
        "flags = ['-c', 'pass']",
        "flags = ['-X']",
        "flags = ['-X utf8']",
        "flags = ['-B -S']",
        "flags = ['script.py']",
        "version = 3.10",
        "versoin = '3.10'",
    ],
)
def test_a_bad_value_of_a_python_is_reported_at_its_line(load, line):
    with pytest.raises(OjpackError, match="pyproject.toml:3: "):
        load(f"[tool.ojpack.judges.own.pypy]\n{line}")


def test_a_key_that_stands_twice_is_reported_where_it_is_wrong(load):
    project = "python = 'pypy'\n[tool.ojpack.judges.own]\npython = 'pypy'"
    with pytest.raises(OjpackError, match="pyproject.toml:4: python can't be"):
        load(project)


def test_a_tilde_in_paths_is_the_home_folder(load, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    assert load("paths = ['~/lib']").import_paths[-1] == tmp_path / "home/lib"
