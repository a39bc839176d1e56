"""Plain Python and pyright find the helpers and ojlib in a new workspace."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.in_process import ojpack_in_process  # noqa: F401

SOURCES = Path(__file__).parents[1] / "src"
ORIGIN = "https://example.org/ojpack-1-py3-none-any.whl"
FILES = {
    "pyproject.toml": "[tool.ojpack]\npaths = ['library']\n",
    "library/far.py": "ONE = 1\n",
    "solvers/mylib.py": "def twice(x: int) -> int:\n    return 2 * x\n",
    "solvers/round/a/problem.toml": "",
    "solvers/round/a/beside.py": "TWO = 2\n",
    "solvers/round/a/solution.py": """\
from beside import TWO
from far import ONE
from mylib import twice
from ojlib.io.readers import read_int

print(twice(read_int()) + ONE + TWO)
""",
}


@pytest.fixture
def python(write_tree, ojpack):
    """The Python of a new workspace's environment, which has ojpack."""
    root = write_tree(FILES)
    assert ojpack("init", "--from", ORIGIN).returncode == 0
    folder = root / ".venv"
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
    Path(paths["purelib"], "_sources.pth").write_text(str(SOURCES))
    shutil.copy(SOURCES / "ojpack-helpers.pth", paths["purelib"])
    return Path(paths["scripts"], "python")


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, input="5\n", capture_output=True, text=True)


def test_plain_python_runs_a_solution_from_any_folder(python, tmp_path):
    script = tmp_path / "solvers/round/a/solution.py"
    for folder in (tmp_path, script.parent):
        result = run(python, script.relative_to(folder), cwd=folder)
        assert (result.stdout, result.stderr) == ("13\n", "")


def test_other_scripts_are_left_alone(python, write_tree):
    root = write_tree({"tool.py": "import sys\nprint(sys.path)\n"})
    assert "solvers" not in run(python, "tool.py", cwd=root).stdout


def test_broken_settings_dont_stop_a_plain_script(python, write_tree):
    root = write_tree({"pyproject.toml": "[tool.ojpack", "solvers/b.py": "print(1)"})
    result = run(python, "solvers/b.py", cwd=root)
    assert (result.stdout, result.stderr) == ("1\n", "")


@pytest.mark.skipif(not importlib.util.find_spec("pyright"), reason="needs pyright")
def test_pyright_knows_their_types(python, write_tree):
    misuse = FILES["solvers/round/a/solution.py"] + "twice('x')\nread_int().upper()\n"
    root = write_tree({"solvers/round/a/solution.py": misuse})
    result = run(sys.executable, "-m", "pyright", "--outputjson", "solvers", cwd=root)
    found = json.loads(result.stdout)["generalDiagnostics"]
    assert [(each["range"]["start"]["line"] + 1, each["rule"]) for each in found] == [
        (7, "reportArgumentType"),
        (8, "reportAttributeAccessIssue"),
    ]


def test_the_users_own_pyright_settings_stay_in_force(write_tree, ojpack):
    root = write_tree({"pyproject.toml": "[tool.pyright]\n"})
    assert ojpack("init", "--from", ORIGIN).returncode == 0
    assert not (root / "pyrightconfig.json").exists()
