import json

import pytest
from tests.in_process import ojpack_in_process  # noqa: F401
from tests.miniature_problems import ADD, ONE_TEST, problem

FIRST_SKELETON = """\
from ojlib.io.readers import read_int, read_ints


def main():
    pass


if __name__ == "__main__":
    main()
"""
USES_A_HELPER = "from helper import add\nprint(add(*map(int, input().split())))\n"


def states(ojpack):
    rows = json.loads(ojpack("list", "--json").stdout)
    return {row["problem"]: row["state"] for row in rows}


def test_each_state(workspace, ojpack):
    root = workspace(problem("a", title="Sum") | problem("b", "print(4)\n"))
    ojpack("new", "c")
    ojpack("test")
    workspace(problem("d"))
    assert json.loads(ojpack("list", "--json").stdout)[0] == {
        "problem": "a",
        "title": "Sum",
        "state": "passing",
    }
    assert ojpack("list").stdout.splitlines() == [
        "a  passing    Sum",
        "b  failing",
        "c  untouched",
        "d  changed",
        "4 problems: 1 passing, 1 failing, 1 changed, 1 untouched",
    ]
    assert not (root / "build/d.py").exists()


def test_what_changes_a_verdict_and_what_does_not(workspace, ojpack):
    files = problem("a", USES_A_HELPER) | {
        "solvers/helper.py": "def add(a, b):\n    return a + b\n",
        "pyproject.toml": "[tool.ojpack]\n",
    }
    root = workspace(files)
    assert ojpack("test").returncode == 0
    for name, text in files.items():
        workspace({name: text + "output_limit = 9\n"})
        assert states(ojpack) == {"a": "changed"}, name
        workspace({name: text})
    workspace({"solvers/other.py": "", "solvers/a/v2.py": "print(4)\n"})
    ojpack("test", "a/v2.py")
    assert states(ojpack) == {"a": "passing"}
    workspace({"solvers/a/tests/2.in": "5 5\n"})
    assert states(ojpack) == {"a": "changed"}
    ojpack("test", "--only", "1")
    assert states(ojpack) == {"a": "changed"}
    next(root.glob(".ojpack_cache/verdicts/*")).write_text("[")
    assert states(ojpack) == {"a": "changed"}


def test_an_error_is_failing(workspace, ojpack):
    workspace(problem("a", "def (:\n") | problem("b"))
    ojpack("test", "a")
    workspace({"solvers/b/problem.toml": "time_limit =\n"})
    assert states(ojpack) == {"a": "failing", "b": "failing"}
    listed = ojpack("list")
    assert listed.returncode == 2 and "problem.toml:1" in listed.stderr


@pytest.mark.parametrize("name", ["solution.py", "solution.py.j2"])
def test_your_own_skeleton_and_an_older_one(name, workspace, ojpack):
    template = "# {{ problem.name }}\n" + ADD
    root = workspace({f"templates/problem/{name}": template})
    for made in "ab":
        ojpack("new", made)
    with open(root / "solvers/b/solution.py", "a") as solution:
        solution.write("print()\n")
    workspace(problem("c", FIRST_SKELETON.replace("\n", "\r\n"), ONE_TEST))
    assert states(ojpack) == {"a": "untouched", "b": "changed", "c": "untouched"}


def test_no_row_wraps(workspace, ojpack, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    workspace(problem("a", title="long\x1b " * 30) | problem("b" * 70))
    rows = ojpack("list").stdout.splitlines()
    assert max(map(len, rows)) <= 60 and "".join(rows).isprintable()
