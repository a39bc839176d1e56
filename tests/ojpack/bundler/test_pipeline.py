"""A bug in a clever stage costs the user that stage, not the bundle."""

import pytest
from tests.bundling import bundle_file, run_alone

from ojpack.bundler import pipeline
from ojpack.bundler.optimize import passes

FILES = {"helper.py": "X = 1\n", "main.py": "from helper import X\nprint(X)\n"}


@pytest.mark.parametrize(
    ("module", "stage", "form"),
    [(pipeline, "link", "embedded"), (passes, "optimize", "flat")],
)
def test_a_crash_is_told_and_survived(write_tree, monkeypatch, module, stage, form):
    monkeypatch.setattr(module, stage, lambda *arguments: 1 / 0)
    made = bundle_file(write_tree(FILES) / "main.py", optimize=True)
    assert (made.form, run_alone(made.text)) == (form, "1\n")
    assert "hit a bug: ZeroDivisionError" in made.notices[0].text
