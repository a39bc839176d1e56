import tomllib
from pathlib import Path

import pytest
from tests.in_process import ojpack_in_process  # noqa: F401

PAGE = Path(__file__).parents[2] / "importers" / "fixtures" / "codeforces.html"


def test_a_new_problem_has_a_solution_and_no_tests(workspace, ojpack):
    folder = workspace({}) / "solvers" / "round" / "a"
    assert ojpack("new", "round/a").returncode == 0
    assert sorted(p.name for p in folder.iterdir()) == ["problem.toml", "solution.py"]
    assert ojpack("bundle").returncode == 0
    (folder / "solution.py").write_text("mine")
    again = ojpack("new", "round/a")
    assert (again.returncode, "already exists" in again.stderr) == (2, True)
    assert (folder / "solution.py").read_text() == "mine"


def test_the_workspace_overrides_and_extends_the_skeleton(workspace, ojpack):
    root = workspace(
        {
            "templates/problem/solution.py.j2": "# {{ problem.name }}\r\n".encode(
                "utf-16"
            ),
            "templates/problem/problem.toml.j2": "time_limit = 9\noptimize = true",
            "templates/problem/notes/plan.md": "{{ as it is }}",
            "templates/problem/interactor.py.j2": "{{ 'x' if problem.interactive }}\n",
        }
    )
    assert ojpack("import", PAGE, "--name", "a").returncode == 0
    folder = root / "solvers" / "a"
    assert (folder / "solution.py").read_bytes() == b"# a\n"
    assert (folder / "notes/plan.md").read_text() == "{{ as it is }}"
    assert not (folder / "interactor.py").exists()
    settings = tomllib.loads((folder / "problem.toml").read_text())
    assert (settings["time_limit"], settings["optimize"]) == (2.5, True)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("solution.py.j2", "\n{{ problem.nmae }}", "solution.py.j2:2: "),
        ("solution.py.j2", "\n\n{% if %}", "solution.py.j2:3: "),
        ("problem.toml.j2", "title = {{ problem.name }}", "not valid TOML"),
    ],
)
def test_a_broken_template_makes_nothing(workspace, ojpack, name, text, message):
    root = workspace({f"templates/problem/{name}": text})
    result = ojpack("new", "a")
    assert (result.returncode, message in result.stderr) == (2, True)
    assert not (root / "solvers").exists()


def test_outside_a_workspace(ojpack):
    result = ojpack("new", "a")
    assert (result.returncode, "ojpack init" in result.stderr) == (2, True)
