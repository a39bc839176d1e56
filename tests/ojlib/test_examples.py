"""The example workspace: its bundles pass, and its checkers reject wrong outputs."""

import runpy
import subprocess
import tomllib

import pytest
from tests import verify_library
from tests.interpreters import CPYTHON_38, PYPY
from tests.ojlib.dead_weight import dead_weight
from tests.verify_library import EXAMPLES

from ojpack.bundler.options import BundleOptions
from ojpack.bundler.pipeline import bundle

SOLVERS = EXAMPLES / "solvers"
NAMES = sorted(path.parent.name for path in SOLVERS.glob("*/problem.toml"))


@pytest.fixture(autouse=True)
def shared_modules(monkeypatch):
    monkeypatch.syspath_prepend(SOLVERS)


def small_test(name):
    tests = SOLVERS / name / "tests"
    return [(tests / file).read_text() for file in ("small.in", "small.out")]


def checker_of(name):
    path = SOLVERS / name / "checker.py"
    return runpy.run_path(str(path))["check"] if path.exists() else None


def test_each_of_the_97_has_its_limit_and_its_worst_cases():
    assert len(NAMES) == 97
    for name in NAMES:
        settings = tomllib.loads((SOLVERS / name / "problem.toml").read_text("utf-8"))
        assert settings.get("time_limit") in (5, 10), name
        assert "worst_cases" in runpy.run_path(str(SOLVERS / name / "gen.py")), name


@pytest.mark.parametrize("name", NAMES)
def test_a_bundle_passes_its_own_test(name, tmp_path):
    [problem] = verify_library.example_problems([name])
    result = bundle(problem, BundleOptions())
    assert [notice for notice in result.notices if notice.kind != "detail"] == []
    assert result.form == "flat" and dead_weight(result.text) == set()
    (tmp_path / "bundle.py").write_text(result.text, encoding="utf-8")
    given, answer = small_test(name)
    check = checker_of(name)
    for python in (CPYTHON_38, PYPY):
        command = [python, "-I", "-S", tmp_path / "bundle.py"]
        output = subprocess.check_output(command, input=given, text=True)
        if check:
            assert check(given, output, answer) is None
        else:
            assert output.split() == answer.split()


@pytest.mark.parametrize(
    "name", [name for name in NAMES if (SOLVERS / name / "checker.py").exists()]
)
def test_a_checker_rejects_wrong_outputs(name):
    check, (given, answer) = checker_of(name), small_test(name)
    assert check(given, answer, answer) is None
    assert check(given, answer, None) is None, "a worst case has no answer"
    path = SOLVERS / name / "wrong_outputs.txt"
    own = path.read_text().splitlines() if path.exists() else []
    for output in ["", "words", answer + " 0", *own]:
        assert isinstance(check(given, output, answer), str), output


def test_verifying_reports_a_wrong_answer_and_missing_data(write_tree, capsys):
    data = write_tree({"zalgorithm/a.in": "aa\n", "zalgorithm/a.out": "2 1\n"})
    assert verify_library.main([data, "zalgorithm"]) == 0
    (data / "zalgorithm/a.out").write_text("2 0\n")
    assert verify_library.main([data, "zalgorithm"]) == 1
    assert "WA zalgorithm/a" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="has no tests"):
        verify_library.main([data])
