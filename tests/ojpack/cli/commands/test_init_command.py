import tomllib
import zipfile

import pytest
from tests.in_process import ojpack_in_process  # noqa: F401

COMMIT = "0123456789" * 4
GIT = f"git+https://example.org/ojpack.git@{COMMIT}"


def test_an_empty_folder_gets_a_whole_workspace(tmp_path, ojpack):
    result = ojpack("init", "my work", "--from", GIT)
    assert (result.returncode, result.stderr) == (0, "")
    root = tmp_path / "my work"
    for name in ("solvers", "build", "templates", "tests", ".github/workflows"):
        assert any((root / name).iterdir()), name
    assert f"\nojpack @ {GIT}\n" in (root / "requirements-ojpack.txt").read_text()
    assert {".venv/", ".ojpack_cache/"} <= set(
        (root / ".gitignore").read_text().split()
    )
    assert ojpack("bundle", "--check", cwd=root).returncode == 0
    assert "Nothing to add" in ojpack("init", cwd=root).stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_existing_files_are_kept(write_tree, ojpack, encoding):
    project = '[project]\r\nname = "мой"'.encode(encoding)
    root = write_tree({"pyproject.toml": project, "Makefile": "mine:\n"})
    result = ojpack("init", "--from", GIT)
    assert "kept  your Makefile" in result.stdout
    assert (root / "Makefile").read_text() == "mine:\n"
    marked = (root / "pyproject.toml").read_bytes()
    assert marked.startswith(project)
    assert tomllib.loads(marked.decode(encoding))["tool"]["ojpack"]["format"] == 1


def test_a_second_origin_is_not_recorded_silently(tmp_path, ojpack):
    ojpack("init", "--from", GIT)
    result = ojpack("init", "--from", GIT.replace("ojpack.git", "fork.git"))
    assert "--from is not recorded" in result.stderr
    assert GIT in (tmp_path / "requirements-ojpack.txt").read_text()


def test_a_wheel_is_copied_in(tmp_path, ojpack):
    wheel = tmp_path / "ojpack-9.0-py3-none-any.whl"
    zipfile.ZipFile(wheel, "w").close()
    assert ojpack("init", "w", "--from", wheel).returncode == 0
    assert (tmp_path / "w/vendor" / wheel.name).read_bytes() == wheel.read_bytes()
    requirements = (tmp_path / "w/requirements-ojpack.txt").read_text()
    assert f"\n./vendor/{wheel.name}\n" in requirements


def test_a_folder_gets_a_warning(write_tree, ojpack):
    write_tree({"source/pyproject.toml": '[project]\nname = "ojpack"'})
    assert (
        "CI and other machines can't" in ojpack("init", "w", "--from", "source").stderr
    )


@pytest.mark.parametrize(
    ("files", "spec"),
    [
        ({}, "ojpack"),
        ({"pyproject.toml": "broken ="}, GIT),
        ({"pyproject.toml": "tool = {a = 1}"}, GIT),
        ({"build": "a script"}, GIT),
    ],
)
def test_bad_input_makes_nothing(write_tree, ojpack, files, spec):
    root = write_tree(files)
    result = ojpack("init", "--from", spec)
    assert (result.returncode, result.stderr[:6]) == (2, "error:")
    assert {path.name: path.read_text() for path in root.iterdir()} == files


@pytest.mark.parametrize(
    ("keys", "version"),
    [
        ("python = 'pypy'\njudge = 'Codeforces'", "pypy3.10"),
        ("python = 'cpython'\njudge = 'atcoder'", "3.13"),
    ],
)
def test_the_workflow_installs_the_workspaces_target(write_tree, ojpack, keys, version):
    root = write_tree({"pyproject.toml": f"[tool.ojpack]\n{keys}\n"})
    assert ojpack("init", "--from", GIT).returncode == 0
    workflow = (root / ".github/workflows/bundles.yml").read_text()
    assert f'python-version: "{version}"' in workflow


@pytest.mark.parametrize("existing", ["", "[tool.ojpack]\nformat = 1\n"])
def test_only_a_new_workspace_optimises(write_tree, ojpack, existing):
    root = write_tree({"pyproject.toml": existing} if existing else {})
    assert ojpack("init", "--from", GIT).returncode == 0
    table = tomllib.loads((root / "pyproject.toml").read_text())["tool"]["ojpack"]
    assert table.get("optimize") == (None if existing else True)
