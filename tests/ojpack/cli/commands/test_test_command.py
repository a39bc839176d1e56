import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from tests.interpreters import CPYTHON_38, PYPY
from tests.miniature_problems import (
    ADD,
    ONE_TEST,
    at_a_terminal,
    eventually,
    posix_only,
    problem,
    verdicts,
)


def sums(*names):
    return {
        f"tests/{name}.{end}": ONE_TEST[f"tests/1.{end}"]
        for name in names
        for end in ("in", "out")
    }


def test_the_table(workspace, ojpack):
    files = {**ONE_TEST, "tests/2.in": "20 2\n", "tests/2.out": "7\n"}
    workspace(problem("a", files=files, time_limit=5))
    result = ojpack("test")
    rows = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert rows[0].endswith("(5 s, 64 MiB)")
    assert rows[2].startswith("1 AC 0.") and "MiB" in rows[2]
    assert rows[3].startswith("2 WA") and rows[3].endswith("expected '7', got '22'")
    shown = ["input:", "1 | 20 2", "output:", ">1 | 22", "expected:", ">1 | 7"]
    assert rows[6:] == [*shown, "", "1 of 2 tests failed"]
    assert result.returncode == 1


def test_a_huge_wrong_answer_is_cut_to_fit(workspace, ojpack):
    text = ("1 " * 5000 + "\n") * 200
    solution = "import sys\nprint(sys.stdin.read()[:-100] + ' 2')\n"
    workspace(problem("a", solution, {"tests/1.in": text, "tests/1.out": text}))
    lines = ojpack("test", env={"COLUMNS": "70"}).stdout.splitlines()
    excerpts = [line for line in lines if " | " in line]
    assert len(lines) < 50 and max(map(len, excerpts)) <= 70
    assert any(line.startswith("    >200 | ...") and "1 2" in line for line in excerpts)


def test_json_has_the_documented_keys_in_natural_order(workspace, ojpack):
    workspace(problem("round/a", files=sums("10", "9", "sample-1", "big/1")))
    records = verdicts(ojpack("test", "--json"))
    assert [r["test"] for r in records] == ["sample-1", "9", "10", "big/1"]
    keys = "problem test python verdict cpu_seconds memory_mib message"
    assert list(records[0]) == keys.split() and records[0]["problem"] == "round/a"


def test_only(workspace, ojpack):
    generator = "def worst_cases():\n    yield 'max', '1 1'\n"
    files = {**sums("sample-1", "sample-2", "edge"), "gen.py": generator}
    workspace(problem("a", files=files) | problem("b"))

    def ran(*patterns):
        options = [word for pattern in patterns for word in ("--only", pattern)]
        result = ojpack("test", "--json", *options)
        assert result.returncode == 0
        return [record["test"] for record in verdicts(result)]

    assert ran("sample-*") == ["sample-1", "sample-2"]
    assert ran("max", "solvers/a/tests/edge.in") == ["edge", "max"]
    result = ojpack("test", "a", "--only", "egde")
    assert result.returncode == 2 and "Did you mean 'edge'?" in result.stderr


def test_several_interpreters(workspace, ojpack):
    pythons = list(dict.fromkeys([CPYTHON_38, PYPY, sys.executable]))
    generator = "def worst_cases():\n    yield 'max', '1 1'\n"
    files = {**ONE_TEST, "gen.py": generator}
    workspace(problem("a", ADD + "exit()\n", files, memory_limit=128))
    result = ojpack("test", "--json", *(f"--python={python}" for python in pythons))
    found = [(r["python"], r["test"], r["verdict"]) for r in verdicts(result)]
    assert found == [(p, test, "AC") for p in pythons for test in ("1", "max")]


@pytest.mark.parametrize(
    "python, reason",
    [
        ("python9.99", "was not found"),
        (".", "was not found"),
        pytest.param("true", "doesn't run as Python", marks=posix_only),
    ],
)
def test_a_missing_interpreter(python, reason, workspace, ojpack):
    workspace(problem("a"))
    result = ojpack("test", "--python", python)
    assert result.returncode == 2 and not result.stdout
    assert reason in result.stderr and len(result.stderr.splitlines()) == 2


def test_one_problems_error_spares_the_others(workspace, ojpack):
    workspace(problem("a", "def (:\n") | problem("b"))
    result = ojpack("test", "--json")
    assert [(r["problem"], r["verdict"]) for r in verdicts(result)] == [("b", "AC")]
    assert result.returncode == 2 and "solution.py:1" in result.stderr


def test_an_empty_workspace_is_no_pass(workspace, ojpack):
    workspace({})
    assert ojpack("test").returncode == 2


HOSTILE = r"""
import sys
print("\x1b[2J\x1b]0;title\x07<&\x00]]>\ufffe")
print("\x1b[31m\x9b", file=sys.stderr)
"""


def test_junit(workspace, ojpack):
    broken = {**ONE_TEST, "checker.py": "check = int\n"}
    root = workspace(
        problem("a")
        | problem("b", HOSTILE)
        | problem("c", files={})
        | problem("d", files=broken)
    )
    assert ojpack("test", "--junit", "reports/all.xml").returncode == 1
    report = ElementTree.parse(root / "reports/all.xml").getroot()
    assert report.attrib == {
        "tests": "4",
        "failures": "1",
        "errors": "1",
        "skipped": "1",
    }
    failure = report.find("testsuite[@name='b']/testcase[@name='1']/failure")
    assert failure.get("type") == "WA" and "<&" in failure.text


def test_a_program_cannot_send_control_codes(workspace, ojpack):
    workspace(problem("a", HOSTILE) | problem("b", "raise ValueError('\\x1b[2J')\n"))
    result = ojpack("test", "--debug")
    assert (result.stdout + result.stderr).replace("\n", "").isprintable()
    assert r"\x1b]0;title" in result.stdout


@posix_only
def test_a_terminal_gets_progress_and_colour(workspace):
    root = workspace(problem("a", files=sums("x", "y")))
    with at_a_terminal("test", cwd=root) as (_, expect):
        shown = expect("2 tests passed")
    assert "running y (2 of 2)" in shown and "\x1b[32m" in shown


def test_debug_keeps_the_calls_out_of_build(workspace, ojpack):
    solution = "from ojlib import debug\n" + ADD + "debug(a, b * 21)\n"
    root = workspace(problem("a", solution))
    result = ojpack("test", "--debug")
    assert result.returncode == 0
    assert "solution.py:4: a = 1, b * 21 = 42" in result.stdout
    assert not (root / "build/a.py").exists()
    assert "= 42" not in ojpack("test").stdout
    assert "debug" not in (root / "build/a.py").read_text()


def test_watch_reruns_on_each_save_and_survives_errors(workspace, tmp_path_factory):
    solution = "from helper import add\nprint(add(*map(int, input().split())))\n"
    helper = "def add(a, b):\n    return a {} b\n"
    root = workspace(problem("a", solution) | {"solvers/helper.py": helper.format("+")})
    log = tmp_path_factory.mktemp("watch") / "log"
    command = [sys.executable, "-m", "ojpack", "test", "a", "--watch"]
    runs = 0

    def after_saving(name, text):
        nonlocal runs
        if name:
            (root / ".saving").write_text(text)
            os.replace(root / ".saving", root / name)
        runs += 1
        eventually(lambda: log.read_text().count("watching for changes") >= runs)
        return log.read_text().split("watching for changes")[runs - 1]

    with open(log, "w") as output:
        watcher = subprocess.Popen(command, cwd=root, stdout=output, stderr=output)
    try:
        assert "1 test passed" in after_saving(None, None)
        assert "got '2'" in after_saving("solvers/helper.py", helper.format("*"))
        assert "1 test passed" in after_saving("solvers/a/tests/1.out", "2\n")
        assert "solution.py:1" in after_saving("solvers/a/solution.py", "def (:\n")
        assert "unknown key" in after_saving("solvers/a/problem.toml", "oops = 1\n")
        after_saving("solvers/a/problem.toml", "time_limit = 9\n")
        assert "1 test passed" in after_saving("solvers/a/solution.py", solution)
        assert "2 tests passed" in after_saving("solvers/a/tests/2.in", "5 5\n")
        assert log.read_text().count("watching for changes") == runs
    finally:
        watcher.kill()
        watcher.wait()
