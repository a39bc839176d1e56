import json
import os

import pytest
from click.testing import CliRunner

from ojpack.cli.main import cli

FILES = {
    "solvers/a/problem.toml": "",
    "solvers/a/solution.py": "a = list(map(int, input().split()))\nprint(set(a))\n",
    "solvers/b/problem.toml": "",
    "solvers/b/solution.py": "print(1)\n",
}
PATH = os.path.join("solvers", "a", "solution.py")


@pytest.fixture
def lint(workspace, monkeypatch):
    monkeypatch.chdir(workspace(FILES))
    return lambda *arguments: CliRunner().invoke(cli, ["lint", *arguments])


def test_no_finding_exits_with_0_and_writes_no_bundle(lint, tmp_path):
    run = lint()
    assert (run.exit_code, run.stdout) == (0, "no findings\n")
    assert json.loads(lint("--json").stdout) == []
    assert not (tmp_path / "build").exists()


def test_a_finding_gives_the_line_the_judge_the_remedy_and_the_rule(lint):
    run = lint("--judge", "codeforces")
    line, summary = run.stdout.splitlines()
    assert (run.exit_code, summary) == (1, "1 finding")
    assert line.startswith(f"{PATH}:2: ") and line.endswith(" [hackable-hash]")
    assert "Codeforces" in line and "SafeSet" in line


def test_json_is_one_list_even_beside_a_broken_problem(lint, write_tree):
    write_tree({"solvers/b/solution.py": "def (\n", "solvers/c/problem.toml": "="})
    run = lint("--judge", "codeforces", "--json")
    [row] = json.loads(run.stdout)
    assert list(row) == ["problem", "path", "line", "rule", "message"]
    assert list(row.values())[:4] == ["a", PATH, 2, "hackable-hash"]
    assert (
        run.exit_code == 2
        and "solution.py:1" in run.stderr
        and "bad TOML" in run.stderr
    )
