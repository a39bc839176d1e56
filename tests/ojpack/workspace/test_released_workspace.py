"""A workspace that version 0.1.0 made, filled and bundled opens whole."""

import json
import shutil
from pathlib import Path

from tests.in_process import ojpack_in_process  # noqa: F401

RELEASED = Path(__file__).with_name("fixtures") / "released"


def stored(root):
    files = (path for path in root.rglob("*") if path.is_file())
    return {
        path.relative_to(root): path.read_bytes()
        for path in files
        if not {"build", ".ojpack_cache"} & set(path.relative_to(root).parts)
    }


def test_it_is_judged_as_before_and_stays_unchanged(tmp_path, ojpack):
    root = shutil.copytree(RELEASED, tmp_path / "work", copy_function=shutil.copyfile)
    result = ojpack("test", "--json", cwd=root)
    assert result.returncode == 0, result.stderr
    found = [(r["problem"], r["test"], r["verdict"]) for r in json.loads(result.stdout)]
    names = ["cses", "inlined", "round/a"]
    assert found == [(name, "custom-1", "AC") for name in names]
    assert "class DSU" in (root / "build/inlined.py").read_text()
    assert stored(root) == stored(RELEASED)


def test_its_templates_still_make_a_problem(tmp_path, ojpack):
    root = shutil.copytree(RELEASED, tmp_path / "work", copy_function=shutil.copyfile)
    assert ojpack("new", "b", cwd=root).returncode == 0
    assert ojpack("bundle", "b", cwd=root).returncode == 0
