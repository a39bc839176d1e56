"""Optimised programs behave as their sources, in real processes."""

import re
import subprocess
import threading
from pathlib import Path

import pytest
from tests.benchmarks.bench_optimize import SCRIPTS, inputs
from tests.benchmarks.timing import ENVIRONMENT
from tests.interpreters import CPYTHON_38, JUDGE_PYTHONS
from tests.optimizing import optimized

# Each trap follows "## its title: the passes that must still apply".
_PARTS = re.split(
    r"(?m)^## (.*)\n",
    (Path(__file__).with_name("fixtures") / "traps.txt").read_text("utf-8"),
)
TRAPS = dict(zip(_PARTS[1::2], _PARTS[2::2]))
LINES = "1 2\r\n\n  a \t\nb\rc\nd\ne\nlast"
SOLVER_INPUTS = inputs(scale=0.002)


def behaviour(python, text, given, folder):
    (folder / "s.py").write_text(text, encoding="utf-8")
    run = subprocess.run(
        [python, "s.py"],
        input=given.encode(),
        cwd=folder,
        env=ENVIRONMENT,
        capture_output=True,
    )
    return run.stdout, run.returncode, run.stderr.splitlines()[-1:]


@pytest.mark.parametrize("title", TRAPS)
def test_traps(title, tmp_path):
    program, notices = optimized(TRAPS[title])
    report = "\n".join(notice.text for notice in notices)
    for name in filter(None, title.partition(": ")[2].split(", ")):
        assert f"{name}: applied" in report
    for python in JUDGE_PYTHONS if program.text != TRAPS[title] else ():
        expected = behaviour(python, TRAPS[title], LINES, tmp_path)
        assert behaviour(python, program.text, LINES, tmp_path) == expected


@pytest.mark.parametrize("name", SOLVER_INPUTS)
def test_the_benchmarks_solvers(name, tmp_path):
    text = (SCRIPTS / f"{name}.py").read_text()
    fast = optimized(text)[0].text
    expected = behaviour(CPYTHON_38, text, SOLVER_INPUTS[name], tmp_path)
    assert "def main():" in fast and expected[1] == 0
    assert behaviour(CPYTHON_38, fast, SOLVER_INPUTS[name], tmp_path) == expected


def test_a_dialogue_that_relies_on_the_flush_goes_on():
    text = "for i in range(3):\n    print('?', i)\n    input()\n"
    command = [CPYTHON_38, "-c", optimized(text, may_drop_flush=False)[0].text]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=ENVIRONMENT, text=True, **pipes) as process:
        watchdog = threading.Timer(60, process.kill)
        watchdog.start()
        for i in range(3):
            assert process.stdout.readline() == f"? {i}\n"
            print("ok", file=process.stdin, flush=True)
        watchdog.cancel()
    assert process.returncode == 0
