"""black changes the layout only, and the map survives it."""

import re
from pathlib import Path

import black
import pytest
from tests.bundling import bundle_file, run_alone

HELPER = """\
from typing import List
import sys  # helper 2
def unused(): pass
X = 1; Y = "helper 4"
if __name__ == "__main__":
    print("a test")
else:
    Z = "helper 8"


# helper 11
def f(a: List[int] = "helper 12",
      b="helper 13"):
    if a: return ["helper 14", X, Y, Z, sys, "long enough to split" * 100, "helper 14"]
    return ("helper 15",
        # helper 16
        "helper 17")
"""
MAIN = 'from helper import f\nX = "main 2"\n\n\n\n\nf("main 7")  # main 7\n'


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"form": "embedded"},
        {"compact": True},
        {"optimize": True},
        {"judge": "timus"},
    ],
    ids=str,
)
def test_each_line_maps_to_its_source(write_tree, options):
    main = write_tree({"helper.py": HELPER, "main.py": MAIN}) / "main.py"
    made = bundle_file(main, **options)
    lines = made.text.splitlines()
    assert len(made.source_map.lines) == len(lines)
    marks = [(n, re.search(r"(helper|main) (\d+)", s)) for n, s in enumerate(lines, 1)]
    marks = [(number, mark) for number, mark in marks if mark]
    assert len(marks) >= 8
    for number, mark in marks:
        path, line = made.source_map.origin(number)
        assert (Path(path).stem, line) == (mark[1], int(mark[2]))
    assert made.source_map.origin(1) is None


def test_an_embedded_modules_own_lines_map_too(write_tree):
    main = write_tree({"helper.py": HELPER, "main.py": MAIN}) / "main.py"
    source_map = bundle_file(main, form="embedded").source_map
    lines = [origin.line for origin in source_map.embedded["helper.py"]]
    assert lines[:7] == [1, 2, 3, 4, 4, 8, 9]
    assert source_map.origin(6, "helper.py").line == 8


def test_the_result_needs_no_newer_python(write_tree):
    manager = "contextlib.suppress(ValueError, KeyError, IndexError, TypeError)"
    source = f"import contextlib\nwith {manager} as a, {manager} as b:\n    print(1)\n"
    assert run_alone(bundle_file(write_tree({"m.py": source}) / "m.py").text) == "1\n"


def test_a_docstring_that_is_read_is_left_alone(write_tree):
    files = {
        "helper.py": 'def f():\n\t"""  a  \n\t\tb\n\n\t"""\n',
        "main.py": "' mine '\nfrom helper import f\n"
        "print(repr(f.__doc__), repr(__doc__))\n",
    }
    made = bundle_file(write_tree(files) / "main.py")
    assert run_alone(made.text) == "'  a  \\n\\t\\tb\\n\\n\\t' ' mine '\n"


@pytest.mark.parametrize("brackets", ["[]", "()", "  "])
def test_a_long_table_keeps_its_layout(write_tree, brackets):
    table = brackets[0] + ",".join(map(str, range(3000))) + brackets[1]
    main = write_tree({"main.py": f"T={table}\nprint( sum(T) )\n"}) / "main.py"
    text = bundle_file(main).text
    assert table.strip() in text and "print(sum(T))" in text
    assert run_alone(text) == "4498500\n"


@pytest.mark.parametrize("broken", [lambda text, mode: "print(2)\n", lambda: None])
def test_a_faulty_formatter_is_not_trusted(write_tree, monkeypatch, broken):
    monkeypatch.setattr(black, "format_str", broken)
    made = bundle_file(write_tree({"main.py": "print( 1 )\n"}) / "main.py")
    assert run_alone(made.text) == "1\n"
    assert "left unformatted" in made.notices[0].text


def test_ojlibs_examples_stay_out(write_tree):
    main = write_tree({"main.py": "from ojlib.io.readers import read_int\nread_int\n"})
    text = bundle_file(main / "main.py").text
    assert '"""' in text and ">>>" not in text
