"""What a judge's profile asks of a bundle."""

import pytest
from tests.bundling import bundle_file, run_alone

from ojpack.errors import CheckFailed, OjpackError

FORMS = ["flat", "embedded"]


def judged(workspace, profile, files):
    settings = f'[tool.ojpack]\njudge = "mine"\n[tool.ojpack.judges.mine]\n{profile}\n'
    return workspace({"pyproject.toml": settings, **files}) / "main.py"


@pytest.mark.parametrize("form", FORMS)
def test_too_large_lists_the_largest_modules_first(workspace, form):
    files = {
        "small.py": f"S = '{'s' * 500}'\n",
        "large.py": f"L = '{'l' * 3000}'\n",
        "main.py": "from small import S\nfrom large import L\nprint(S, L)\n",
    }
    with pytest.raises(CheckFailed, match=r"(?s)takes 2,000.*large.py \(3,0.*small.py"):
        bundle_file(judged(workspace, "source_limit = 2000", files), form=form)


def test_warns_when_pasting_would_pass_the_limit(workspace):
    files = {"main.py": "print(1)\n" * 100}
    size = len(bundle_file(judged(workspace, "", files)).text)
    [notice] = bundle_file(judged(workspace, f"source_limit = {size}", files)).notices
    assert "upload the file" in notice.text


@pytest.mark.parametrize("form", FORMS)
def test_newer_syntax_is_an_error_at_its_own_line(workspace, form):
    helper = "# A comment.\n\ndef f(x):\n    match x:\n        case _: return 1\n"
    files = {"helper.py": helper, "main.py": "from helper import f\nf(1)\n"}
    with pytest.raises(OjpackError, match=r"helper.py:4: .*needs Python 3.10"):
        bundle_file(judged(workspace, 'python = "3.8"', files), form=form)


def test_newer_syntax_that_is_shaken_out_does_no_harm(workspace):
    helper = "X = 1\ndef f(x):\n    match x:\n        case _: return 1\n"
    files = {"helper.py": helper, "main.py": "from helper import X\nprint(X)\n"}
    made = bundle_file(judged(workspace, 'python = "3.8"', files))
    assert run_alone(made.text) == "1\n"


@pytest.mark.parametrize("form", FORMS)
def test_a_module_that_the_judge_lacks_is_a_warning_at_its_line(workspace, form):
    files = {
        "helper.py": "import sys\nimport resource\nLIMITS = resource.getrlimit\n",
        "main.py": "from helper import LIMITS\nprint(LIMITS)\n",
    }
    notices = bundle_file(
        judged(workspace, 'system = "windows"', files), form=form
    ).notices
    assert notices[0].kind == "warning"
    assert "helper.py:2: " in str(notices[0]) and "resource" in notices[0].text


@pytest.mark.parametrize("form", FORMS)
def test_the_output_is_ascii(workspace, form):
    files = {
        "helper.py": "# Привет\nWORD = 'да' + r'\\нет'\n",
        "main.py": "from helper import WORD\nprint(WORD)\n",
    }
    made = bundle_file(judged(workspace, "", files), form=form)
    assert made.text.isascii()
    assert run_alone(made.text) == "да\\нет\n"


def test_a_provided_package_stays_an_import(workspace):
    files = {
        "helper.py": "import numpy as np\ndef zeros(): return np.zeros(2)\n",
        "main.py": "from helper import zeros\nprint(zeros())\n",
    }
    made = bundle_file(judged(workspace, 'provided = ["numpy"]', files))
    assert "\nimport numpy as np\n" in made.text


def test_with_no_judge_nothing_is_capped(write_tree):
    source = f"match '{'é' * 70_000}':\n    case _:\n        pass\n"
    made = bundle_file(write_tree({"main.py": source}) / "main.py")
    assert made.text.count("é") == 70_000
