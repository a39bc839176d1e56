"""An import stays below the statements that may affect it."""

import pytest
from tests.bundling import bundle_file

SETTINGS = '[tool.ojpack.judges.atcoder]\nprovided = ["numba"]\n'
SET = 'os.environ["JIT"] = "0"'


@pytest.fixture
def made(workspace):
    def make(main, helper="", **options):
        files = {"pyproject.toml": SETTINGS, "main.py": main, "setup.py": helper}
        return bundle_file(workspace(files) / "main.py", judge="atcoder", **options)

    return make


@pytest.mark.parametrize(
    ("main", "helper"),
    [
        (f"import os\n{SET}\nfrom numba import njit", ""),
        ("import setup\nfrom numba import njit", f"import os\n{SET}"),
        (f"import os\n{SET}\nfrom setup import njit", "from numba import njit"),
        (f"import os\ndef f():\n    {SET}\nf()\nfrom numba import *", ""),
        ('from os import putenv\nputenv("JIT", "0")\nimport numba as njit', ""),
        ('import warnings\nwarnings.filterwarnings("JIT")\nimport numba as njit', ""),
    ],
)
@pytest.mark.parametrize("optimize", [False, True])
def test_the_setting_comes_first(made, main, helper, optimize):
    text = made(f"{main}\nprint(njit)\n", helper, optimize=optimize).text
    assert text.index("JIT") < text.index("numba")


def test_a_late_helper_is_not_run_before_the_setting(made):
    main = f"import os\ndef f():\n    {SET}\n    from setup import x\n    return x\nf()"
    assert made(main, "import numba\nx = numba\n").form == "embedded"


def test_an_import_that_already_ran_moves_to_the_top(made):
    helper = f"import numba, os\n{SET}\nx = numba.x\n"
    text = made("import setup, numba\nprint(setup.x, numba)\n", helper).text
    assert text.count("import numba") == 1 and text.index("numba") < text.index("JIT")
