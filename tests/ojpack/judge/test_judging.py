"""A miniature problem for each verdict and each kind of fault, by the command line."""

import os
import sys

import pytest
from tests.in_process import ojpack_in_process  # noqa: F401
from tests.miniature_problems import ADD, ONE_TEST, TIGHT, posix_only, problem, verdicts

SHORT = {"time_limit": TIGHT}

HOLD_300_MIB = "import time\nx = b'x' * (300 << 20)\ntime.sleep(0.3)\nprint(3)\n"
RUNAWAY = "x = []\nwhile True:\n    x.append(b'x' * (1 << 20) + bytes(len(x)))\n"
BIG_STACK = """\
import threading
threading.stack_size(200 << 20)
threading.Thread(target=lambda: print(3)).start()
"""
IN_A_CHILD = """\
import subprocess, sys
subprocess.run([sys.executable, "-c", {!r}])
print(3)
"""
FLOOD = "while True:\n    print('x' * 9999)\n"
STUBBORN_FLOOD = """\
import os
while True:
    try:
        os.write(1, b"x" * 9999)
    except OSError:
        pass
"""
LOUD = "import sys\nfor _ in range(80):\n    sys.stderr.write('x' * (1 << 20))\n"
SEGFAULT = "import os, signal\nos.kill(os.getpid(), signal.SIGSEGV)\n"

VERDICTS = {
    "right": (ADD, {}, "AC", "matches"),
    "exit": ("print(3)\nexit()\nprint(4)\n", {}, "AC", "matches"),
    "quit": ("print(3)\nquit(0)\n", {}, "AC", "matches"),
    "big-stack": (BIG_STACK, {}, "AC", "matches"),
    "loud-stderr": (LOUD + ADD, {}, "AC", "matches"),
    "short-nap": ("import time\ntime.sleep(0.7)\n" + ADD, SHORT, "AC", "matches"),
    "wrong": ("print(4)\n", {}, "WA", "line 1: expected '3', got '4'"),
    "silent": ("pass\n", {}, "WA", "the output is empty"),
    "thread-dies": (BIG_STACK.replace("print(3)", "1 / 0"), {}, "WA", "after Zero"),
    "not-utf-8": ("import os\nos.write(1, b'3\\xff')\n", {}, "WA", "isn't UTF-8"),
    "unchecked": ("print(4)\n", {"multiple_answers": True}, "WA", "needs a checker"),
    "spins": ("while True:\n    pass\n", SHORT, "TLE", "CPU time"),
    "sleeps": ("import time\ntime.sleep(600)\n", SHORT, "TLE", "sleeping or waiting"),
    "child-spins": (IN_A_CHILD.format("while 1: pass"), SHORT, "TLE", "CPU time"),
    "heavy": (HOLD_300_MIB, {}, "MLE", "the limit is 64 MiB"),
    "runaway": (RUNAWAY, {}, "MLE", "stopped at"),
    "child-heavy": (IN_A_CHILD.format(HOLD_300_MIB), {}, "MLE", "64 MiB"),
    "impossible": ("print(len([0] * 10**14))\n", {}, "MLE", "MemoryError"),
    "right-then-crash": (ADD + "1 / 0\n", {}, "RE", "ZeroDivisionError"),
    "right-then-code": (ADD + "exit(7)\n", {}, "RE", "exited with code 7"),
    "group": ("raise ExceptionGroup('g', [OSError()])\n", {}, "RE", "ExceptionGroup"),
    "loud-then-crash": (LOUD + "[][0]\n", {}, "RE", "IndexError"),
    "floods": (FLOOD, {}, "OLE", "64 MiB"),
    "floods-on": (STUBBORN_FLOOD, {"output_limit": 1}, "OLE", "1 MiB"),
    "just-over": ("print('3' + ' ' * 2**20)\n", {"output_limit": 1}, "OLE", "1 MiB"),
}


@pytest.mark.parametrize("name", VERDICTS)
def test_verdict_and_exit_code(name, workspace, ojpack):
    solution, settings, verdict, reason = VERDICTS[name]
    workspace(problem("a", solution, **settings))
    result = ojpack("test", "--json")
    [record] = verdicts(result)
    assert record["verdict"] == verdict, record
    assert reason in record["message"]
    assert result.returncode == (verdict != "AC")
    assert record["memory_mib"] < 1500


@posix_only
def test_a_signal_is_named(workspace, ojpack):
    workspace(problem("a", SEGFAULT))
    [record] = verdicts(ojpack("test", "--json"))
    assert record["verdict"] == "RE" and "SIGSEGV" in record["message"]


def test_the_bundle_runs_alone_and_inherits_nothing(workspace, ojpack, monkeypatch):
    solution = """\
import os, sys
assert len(os.listdir()) == 1, os.listdir()
assert not [name for name in os.environ if name.startswith("PYTHON")]
assert not [folder for folder in sys.path if "-packages" in folder]
assert os.environ["PYPY_GC_NURSERY"] == "4MB"
assert __name__ == "__main__" and len(sys.argv) == 1
assert [name for name in dir() if name[0] != "_"] == ["os", "sys"]
assert os.fstat(0).st_size == 4
open("left-behind", "w").close()
if input() == "1 2":
    os.mkdir("folder")
print("Ж")
"""
    tests = {f"tests/{n}.in": f"{n} 2\n" for n in range(3)}
    answers = {f"tests/{n}.ans": "Ж\n" for n in range(3)}
    workspace(problem("a", solution, tests | answers))
    monkeypatch.setenv("PYTHONOPTIMIZE", "0")
    monkeypatch.setenv("LC_ALL", "C")
    result = ojpack("test", "--json")
    assert [r["verdict"] for r in verdicts(result)] == ["AC"] * 3, result.stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_files_saved_another_way_mean_the_same(encoding, workspace, ojpack):
    files = {
        "tests/1.in": "  a é\r\n\r\n b\r\n".encode(encoding),
        "tests/1.out": "'  a é\\n\\n b\\n'\r\n".encode(encoding),
    }
    solution = "import sys\nprint(repr(sys.stdin.buffer.read().decode()))\n"
    workspace(problem("a", solution, files, compare="exact"))
    assert ojpack("test").returncode == 0


def test_large_streams_never_block(workspace, ojpack):
    writes_first = """\
import sys
sys.stderr.write("e" * 3000000)
sys.stdout.write("1\\n" * 2000000)
print(len(sys.stdin.readline()))
"""
    files = {"tests/1.in": "ab\n" * 2000000, "tests/1.out": "1\n" * 2000000 + "3\n"}
    workspace(problem("a", writes_first, files))
    assert ojpack("test").returncode == 0


def test_memory_is_each_runs_own(workspace, ojpack):
    solution = "import time\nx = b'x' * (int(input()) << 20)\ntime.sleep(0.2)\n"
    files = {"tests/1.in": "100\n", "tests/2.in": "0\n" + " " * (80 << 20)}
    workspace(problem("a", solution, files, memory_limit=256))
    heavy, light = verdicts(ojpack("test", "--json"))
    assert 100 < heavy["memory_mib"] < 140
    assert 3 < light["memory_mib"] < 40


def test_named_files(workspace, ojpack):
    files = {"input_file": "input.txt", "output_file": "output.txt"}
    reads = "a, b = map(int, open('input.txt').read().split())\n"
    writes = "with open('output.txt', 'w') as file:\n    print(a + b, file=file)\n"
    floods = "file = open('output.txt', 'w')\nwhile True:\n    file.write('x' * 9999)\n"
    workspace(
        problem("a", reads + writes, **files)
        | problem("b", reads + "print(a + b)\n", **files)
        | problem("c", ADD, **files)
        | problem("d", floods, output_limit=1, **files)
    )
    records = verdicts(ojpack("test", "--json"))
    assert [r["verdict"] for r in records] == ["AC", "WA", "RE", "OLE"]
    assert "output.txt wasn't written" in records[1]["message"]
    assert "the input is in input.txt" in records[2]["message"]


def test_no_tests_is_no_pass(workspace, ojpack):
    workspace(problem("a", files={"tests/lonely.out": "3\n"}))
    result = ojpack("test")
    assert result.returncode == 1
    assert "no tests" in result.stdout and "passed" not in result.stdout


def test_no_answer_says_that_only_the_limits_were_checked(workspace, ojpack):
    workspace(problem("a", files={"tests/1.in": "1 2\n"}))
    result = ojpack("test")
    assert result.returncode == 0
    assert "only the limits were checked" in result.stdout
    assert "passed" not in result.stdout


def test_worst_cases_run_after_the_stored_tests(workspace, ojpack):
    generator = """\
from shared import BIG
print("noise")
def worst_cases():
    yield "max", f"{BIG} 1\\n"
    yield "1", "x\\n"
"""
    files = {**ONE_TEST, "gen.py": generator}
    root = workspace(problem("a", files=files) | {"solvers/shared.py": "BIG = 9\n"})
    records = verdicts(ojpack("test", "--json"))
    names = [(r["test"], r["verdict"]) for r in records]
    assert names == [("1", "AC"), ("max", "AC"), ("1-2", "RE")]
    assert not list(root.glob("solvers/**/__pycache__"))


def test_a_broken_generator_is_an_error_that_keeps_the_verdicts(workspace, ojpack):
    generator = "def worst_cases():\n    yield 'max', 1 / 0\n"
    workspace(problem("a", files={**ONE_TEST, "gen.py": generator}))
    result = ojpack("test", "--json")
    assert [r["verdict"] for r in verdicts(result)] == ["AC"]
    assert result.returncode == 2
    assert "gen.py:2: the generator broke: ZeroDivisionError" in result.stderr


def provide(*names):
    profile = f"[tool.ojpack.judges.own]\nprovided = {list(names)!r}\n"
    return {"pyproject.toml": "[tool.ojpack]\njudge = 'own'\n" + profile}


def test_provided_packages_import_and_no_others_do(workspace, ojpack):
    # jinja2 depends on markupsafe, and click is installed beside them.
    uses = "import jinja2\nprint(jinja2.Template('{{ 1 + 2 }}').render())\n"
    sneaks = "import jinja2\nexec('import cl' + 'ick')\nprint(3)\n"
    workspace(provide("jinja2") | problem("a", uses) | problem("b", sneaks))
    first, second = verdicts(ojpack("test", "--json"))
    assert first["verdict"] == "AC", first
    assert second["verdict"] == "RE" and "'click'" in second["message"]


def test_a_provided_package_that_is_missing_here_is_named(workspace, ojpack):
    workspace(provide("absent", "unused") | problem("a", "import absent\nabsent.f()\n"))
    result = ojpack("test", "--json")
    [record] = verdicts(result)
    assert "provides absent" in record["message"]
    assert f"{os.path.basename(sys.executable)} -m pip install absent" in result.stderr
    assert "unused" not in result.stderr
