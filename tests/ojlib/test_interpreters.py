"""Helpers pick their methods by interpreter, so the tests run on PyPy too."""

import os
import subprocess
from pathlib import Path

import pytest
from tests.interpreters import CPYTHON_38, PYPY

ROOT = Path(__file__).parents[2]
PACKAGES = sorted({p.parent.name for p in Path(__file__).parent.glob("*/test_*.py")})


def count_passed(python, *package):
    result = subprocess.run(
        [python, "-m", "tests.ojlib.run_without_pytest", *package],
        cwd=ROOT,
        env={**os.environ, "PYTHONPATH": str(ROOT / "src")},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return int(result.stdout)


@pytest.mark.parametrize("package", PACKAGES)
def test_the_tests_pass_on_pypy(package):
    assert count_passed(PYPY, package) > 0


@pytest.mark.parametrize("python", [CPYTHON_38, PYPY], ids=["cpython-3.8", "pypy"])
def test_the_doctests_pass(python):
    assert count_passed(python) > 200
