"""The example workspace: its bundles pass, and its checkers reject wrong outputs."""

import json
import runpy
import shutil

import pytest
from tests import verify_library
from tests.interpreters import CPYTHON_38, PYPY
from tests.verify_library import EXAMPLES

# For each checker, outputs on the problem's small test that are wrong.
WRONG = {
    "assignment": ["0 1 0 2", "-1 0 1 2", "-1 0 0 2", "-1 1 0 -1"],
    "bipartitematching": ["1 0 0", "2 1 0 2 0", "2 0 0 1 1"],
    "longest_increasing_subsequence": ["2 0 3", "3 1 2 3", "3 1 5 3", "3 3 0 5"],
    "minimum_spanning_tree": ["9 0 1 2", "7 0 1 2", "7 0 0 4"],
    "scc": ["4 1 4 2 0 1 1 3 1 2", "1 5 0 1 2 3 4", "4 1 3 1 3 2 0 1 1 2"],
    "shortest_path": ["-1", "9 1 0 3", "6 1 0 3", "6 1 0 2", "6 2 0 1 2 3"],
    "static_convex_hull": ["0 1 5 5 3 0 0 0 4 4 0", "0 1 5 5 4 0 0 2 0 4 0 0 4"],
    "two_edge_connected_components": ["3 3 0 1 3 1 5 2 2 4", "2 5 0 1 2 3 4 1 5"],
    "two_sat": [
        "s UNSATISFIABLE",
        "s SATISFIABLE v 1 2 3 0",
        "s SATISFIABLE v -1 2 2 0",
    ],
}


def test_every_bundle_passes_its_own_test(ojpack, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "w", ignore=shutil.ignore_patterns("build"))
    pythons = ["--python", CPYTHON_38, "--python", PYPY]
    result = ojpack("test", "--json", *pythons, cwd=tmp_path / "w")
    assert result.returncode == 0, result.stdout + result.stderr
    runs = json.loads(result.stdout)
    assert len({run["problem"] for run in runs}) == 27
    assert {run["verdict"] for run in runs} == {"AC"}


@pytest.mark.parametrize(
    "path", sorted(EXAMPLES.glob("solvers/*/checker.py")), ids=lambda p: p.parent.name
)
def test_a_checker_rejects_wrong_outputs(path, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES / "solvers")
    check = runpy.run_path(str(path))["check"]
    given, answer = (
        (path.parent / "tests" / name).read_text() for name in ("small.in", "small.out")
    )
    assert check(given, answer, answer) is None
    for output in ["", "words", answer + " 0", *WRONG[path.parent.name]]:
        assert isinstance(check(given, output, answer), str), output


def test_verifying_reports_a_wrong_answer_and_missing_data(write_tree, capsys):
    data = write_tree({"zalgorithm/a.in": "aa\n", "zalgorithm/a.out": "2 1\n"})
    assert verify_library.main([data, "zalgorithm"]) == 0
    (data / "zalgorithm/a.out").write_text("2 0\n")
    assert verify_library.main([data, "zalgorithm"]) == 1
    assert "WA zalgorithm/a" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="has no tests"):
        verify_library.main([data])
