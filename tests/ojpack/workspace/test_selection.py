import pytest

from ojpack.errors import OjpackError
from ojpack.workspace.selection import select_problem, select_problems

NAMES = ["r1/a", "r1/b", "r2/a", "solo"]


@pytest.fixture(autouse=True)
def root(workspace, monkeypatch):
    files = ("problem.toml", "solution.py", "tests/1.in")
    made = workspace({f"solvers/{name}/{file}": "" for name in NAMES for file in files})
    monkeypatch.chdir(made)
    return made


def names(*targets):
    return [problem.name for problem in select_problems(targets)]


@pytest.mark.parametrize(
    ("targets", "expected"),
    [
        ([], NAMES),
        (["."], NAMES),
        (["r1"], ["r1/a", "r1/b"]),
        (["b", "r1\\b", "solvers/r1/b/", "solvers/r1/b/solution.py"], ["r1/b"]),
        (["solo", "solvers/r2"], ["solo", "r2/a"]),
    ],
)
def test_a_target_is_a_name_a_group_or_a_path(targets, expected):
    assert names(*targets) == expected


@pytest.mark.parametrize(
    ("folder", "expected"),
    [("solvers/r1", ["r1/a", "r1/b"]), ("solvers/solo/tests", ["solo"])],
)
def test_no_target_means_where_you_stand(monkeypatch, folder, expected):
    monkeypatch.chdir(folder)
    assert names() == expected


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("a", "r1/a, r2/a"),
        ("sollo", "Did you mean 'solo'"),
        ("r1", "takes one problem"),
    ],
)
def test_an_unclear_target_is_explained(target, message):
    with pytest.raises(OjpackError, match=message):
        select_problem(target)
