"""Helpers pick their methods by interpreter, so the tests run on the others too."""

import os
import subprocess
from pathlib import Path

import pytest
from tests.interpreters import CPYTHON_38, PYPY

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("python", [CPYTHON_38, PYPY], ids=["cpython-3.8", "pypy"])
def test_the_tests_and_doctests_pass(python):
    result = subprocess.run(
        [python, "-m", "tests.ojlib.run_without_pytest"],
        cwd=ROOT,
        env={**os.environ, "PYTHONPATH": str(ROOT / "src")},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert int(result.stdout) > 200
