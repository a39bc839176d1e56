"""ojpack installed outside the checkout, as a new user would have it.

ojpack itself is installed by pip; its dependencies are borrowed from this
environment, so the tests need no network.
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from ojpack import __version__

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "tests" / "ojpack" / "importers" / "fixtures" / "cses.html"
SOLUTION = "from ojlib.io.readers import read_int\n\nprint(2 * read_int())\n"
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed"]


def run(*command, cwd):
    variables = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
    result = subprocess.run(
        command, cwd=cwd, env=variables, capture_output=True, text=True, timeout=600
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def environment(folder):
    """A new virtual environment's folder of programs."""
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
    # A path in a .pth file has its own .pth files ignored, and so the checkout.
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return Path(paths["scripts"])


def install(folder, *what, cwd):
    programs = environment(folder)
    run(programs / "python", "-m", "pip", "install", *OFFLINE, *what, cwd=cwd)
    code = "import ojpack; print(ojpack.__file__)"
    assert folder.name in run(programs / "python", "-c", code, cwd=cwd)
    return programs


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    for name in ("src", "templates"):
        litter = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / name, folder / name, ignore=litter)
    for path in ROOT.iterdir():
        if path.is_file() and path.name != ".git":
            shutil.copy(path, folder)
    return folder


@pytest.fixture
def wheel(source, tmp_path):
    build = ["-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path / "dist"]
    run(sys.executable, *build, cwd=source)
    return next((tmp_path / "dist").glob("*.whl"))


def solve_a_problem(programs, work):
    """From an empty folder to a judged submission."""
    ojpack = programs / "ojpack"
    work.mkdir()
    assert __version__ in run(ojpack, "--version", cwd=work)
    run(programs / "python", "-m", "ojpack", "init", cwd=work)
    assert (work / ".github" / "workflows" / "bundles.yml").is_file()
    run(ojpack, "import", PAGE, "--name", "a", cwd=work)
    (work / "solvers" / "a" / "solution.py").write_text(SOLUTION)
    results = json.loads(run(ojpack, "test", "--json", cwd=work))
    assert [result["verdict"] for result in results] == ["AC"]
    assert "def read_int(" in (work / "build" / "a.py").read_text()
    run(ojpack, "bundle", "--check", cwd=work)
    (work / "solvers" / "shared.py").write_text("import ojlib\nprint('found')\n")
    (work / "solvers" / "a" / "direct.py").write_text("import shared\n")
    assert run(programs / "python", "solvers/a/direct.py", cwd=work) == "found\n"
    assert "1 passed" in run(programs / "python", "-m", "pytest", "tests", cwd=work)


def test_from_a_wheel(wheel, tmp_path):
    work = tmp_path / "work"
    solve_a_problem(install(tmp_path / "from-wheel", wheel, cwd=tmp_path), work)
    assert (work / "vendor" / wheel.name).read_bytes() == wheel.read_bytes()


def test_from_a_wheel_that_has_since_been_deleted(wheel, tmp_path):
    programs = install(tmp_path / "from-wheel", wheel, cwd=tmp_path)
    wheel.unlink()
    run(programs / "ojpack", "init", "first", cwd=tmp_path)
    vendored = f"./vendor/{wheel.name}"
    assert vendored in (tmp_path / "first" / "requirements-ojpack.txt").read_text()
    again = install(tmp_path / "from-vendor", vendored, cwd=tmp_path / "first")
    solve_a_problem(again, tmp_path / "work")


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_from_a_git_url(source, tmp_path):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for words in (["init"], ["add", "."], ["commit", "-m", "ojpack"]):
        run(*git, *words, cwd=source)
    commit = run(*git, "rev-parse", "HEAD", cwd=source).strip()
    url, work = f"git+{source.as_uri()}", tmp_path / "work"
    solve_a_problem(install(tmp_path / "from-git", url, cwd=tmp_path), work)
    assert (
        f"ojpack @ {url}@{commit}\n" in (work / "requirements-ojpack.txt").read_text()
    )
