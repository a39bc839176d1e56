"""Small programs with one trap each. `expected.txt` is what `python main.py` prints."""

from pathlib import Path

import pytest
from tests.bundling import bundle_file, run_alone
from tests.interpreters import PYPY, PYPY_311

CASES = sorted((Path(__file__).parent / "fixtures" / "corpus").iterdir())
EMBEDDED = {
    "dynamic-globals": ("cmds.py", 6, "globals()"),
    "lazy-import-in-function": ("main.py", 2, "import heavy"),
    "module-as-value": ("main.py", 4, "slow"),
    "module-getattr": ("main.py", 2, "consts.P5"),
}
MODES = {
    "default": {},
    "embedded": {"form": "embedded"},
    "compact": {"compact": True},
    "optimised": {"optimize": True},
    "optimised-compact": {"optimize": True, "compact": True},
    "ascii": {"judge": "codeforces"},
}


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_prints_what_its_sources_print(case, mode):
    made = bundle_file(case / "main.py", **MODES[mode])
    assert run_alone(made.text) == (case / "expected.txt").read_text(encoding="utf-8")
    assert not [notice for notice in made.notices if "hit a bug" in notice.text]
    is_embedded = case.name in EMBEDDED or mode == "embedded"
    assert made.form == ("embedded" if is_embedded else "flat")


@pytest.mark.parametrize("mode", ["default", "optimised"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_prints_the_same_on_pypy(case, mode):
    printed = run_alone(
        bundle_file(case / "main.py", **MODES[mode]).text, PYPY_311 or PYPY
    )
    assert printed == (case / "expected.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", EMBEDDED)
def test_falling_back_names_the_file_line_and_construct(name):
    file, line, construct = EMBEDDED[name]
    [notice] = bundle_file(CASES[0].with_name(name) / "main.py").notices
    assert (Path(notice.path).name, notice.line) == (file, line)
    assert f"`{construct}`" in notice.text
