"""`problem.toml` and `[tool.ojpack]`."""

import pytest

from ojpack.errors import OjpackError
from ojpack.workspace.problem import load_problem
from ojpack.workspace.workspace import find_workspace


@pytest.fixture
def load(workspace):
    def run(problem="", project=""):
        files = {"solvers/a/problem.toml": problem}
        root = workspace({**files, "pyproject.toml": f"[tool.ojpack]\n{project}"})
        return load_problem(find_workspace(root), root / "solvers/a")

    return run


def test_the_problem_overrides_the_workspace_and_that_the_defaults(load):
    assert (load().settings.time_limit, load().settings.memory_limit) == (0.5, 64)
    settings = load("time_limit = 3", "time_limit = 2\nmemory_limit = 256").settings
    assert (settings.time_limit, settings.memory_limit) == (3, 256)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_it_may_be_saved_as_windows_saves(load, encoding):
    assert load('title = "Ёж"\r\n'.encode(encoding)).settings.title == "Ёж"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("titel = 'x'", "unknown key 'titel'\n  Did you mean 'title'?"),
        ("time_limit = '1 s'", "time_limit can't be"),
        ("time_limit = 0", "time_limit can't be"),
        ("time_limit = nan", "time_limit can't be"),
        ("memory_limit = true", "memory_limit can't be"),
        ("compare = 'words'", "compare can't be"),
        ("tolerance = -1", "tolerance can't be"),
        ("input_file = '../x'", "input_file can't be"),
        ("judge = 'codeforce'", "unknown judge 'codeforce'"),
        ("title = ", "bad TOML"),
    ],
)
def test_a_bad_value_is_reported_at_its_line(load, line, message):
    with pytest.raises(OjpackError) as refusal:
        load(f"# A comment.\n{line}\n")
    assert f"problem.toml:2: {message}" in str(refusal.value)


def test_a_newer_format_asks_for_a_newer_ojpack(load):
    with pytest.raises(OjpackError, match="pyproject.toml:2: .*\n.*newer ojpack"):
        load(project="format = 2\nkey_of_the_future = 1\n")


def test_a_workspace_changes_one_value_of_a_profile(load):
    profile = load(
        "judge = 'Timus'", "[tool.ojpack.judges.timus]\npython = '3.8'"
    ).profile
    assert (profile.python, profile.source_limit, profile.provided) == (
        (3, 8),
        65536,
        (),
    )


def test_another_projects_file_is_no_workspace(write_tree):
    assert find_workspace(write_tree({"pyproject.toml": "[broken"})) is None
