"""What no form can do is refused or warned of, by file and line."""

import pytest
from tests.bundling import bundle_file, run_alone

from ojpack.errors import OjpackError


@pytest.mark.parametrize(
    ("helper", "words"),
    [
        ("import importlib\ndef f(n): return importlib.import_module(n)", "computed"),
        ("\ndef f(n): return __import__('plug_' + n)", "computed"),
        ("import os\ndef f(n): return os.path.dirname(__file__)", "no files beside"),
        ("\ndef f(n): return open('table.txt')", "beside the helper"),
        ("def f(n):\n    if n: import absent_module", "fails if it runs"),
        ("import sys\ndef f(n): sys.path.append(n)", "--path"),
    ],
)
@pytest.mark.parametrize("form", [None, "embedded"])
def test_warns(write_tree, helper, words, form):
    files = {"helper.py": helper, "table.txt": "", "main.py": "import helper\nhelper.f"}
    notices = bundle_file(write_tree(files) / "main.py", form=form).notices
    [warning] = [notice for notice in notices if notice.kind == "warning"]
    assert "helper.py:2: " in str(warning) and words in warning.text


@pytest.mark.parametrize(
    ("main", "line"),
    [
        ("import absent_module", 1),
        ("def main():\n    from absent_module import x\nmain()", 2),
        ("if __name__ == '__main__':\n    import absent_module.sub", 2),
        ("try:\n    import absent_module\nexcept ImportError:\n    raise", 2),
        ("try:\n    import absent_module\nexcept KeyError:\n    pass", 2),
    ],
)
def test_a_needed_import_that_is_missing_is_an_error(write_tree, main, line):
    with pytest.raises(
        OjpackError, match=f"main.py:{line}: can't find .*absent_module"
    ):
        bundle_file(write_tree({"main.py": main}) / "main.py")


def test_a_hazard_in_code_that_is_shaken_out_is_none(write_tree):
    helper = "X = 1\ndef plot():\n    import absent_module\n    return __file__\n"
    files = {"helper.py": helper, "main.py": "from helper import X\nprint(X)\n"}
    made = bundle_file(write_tree(files) / "main.py")
    assert (made.notices, run_alone(made.text)) == ((), "1\n")


def test_an_optional_helper_may_need_what_is_missing(write_tree):
    main = (
        "try:\n    from fast import X\nexcept ImportError:\n    X = 'slow'\nprint(X)\n"
    )
    files = {"fast.py": "import absent_module\nX = 'fast'\n", "main.py": main}
    assert run_alone(bundle_file(write_tree(files) / "main.py").text) == "slow\n"


def test_a_missing_package_is_told_of_provided(write_tree):
    with pytest.raises(OjpackError, match="add it to `provided`"):
        bundle_file(write_tree({"main.py": "import absent_module"}) / "main.py")


def test_a_patch_of_a_module_that_nothing_imports_is_warned_of(write_tree):
    files = {
        "dice.py": "",
        "main.py": "from unittest import mock\nmock.patch('dice.x')",
    }
    [warning] = bundle_file(write_tree(files) / "main.py").notices
    assert "main.py:2: " in str(warning) and "may lack that module" in warning.text
