"""Which file an import means."""

import pytest
from tests.bundling import bundle_file, run_alone

from ojpack.errors import OjpackError

SOLUTION = "solvers/a/solution.py"
PRINT = "from helper import WHO\nprint(WHO)\n"


def output(root, **options):
    return run_alone(bundle_file(root / SOLUTION, **options).text)


@pytest.fixture
def problem(workspace):
    return lambda files: workspace(
        {"solvers/a/problem.toml": "", SOLUTION: PRINT, **files}
    )


def test_the_nearest_folder_wins(problem, tmp_path):
    places = ["extra/helper.py", "solvers/helper.py", "solvers/a/helper.py"]
    for place in places:
        root = problem({place: f"WHO = {place!r}\n"})
        assert output(root, paths=(tmp_path / "extra",)) == f"{place}\n"


def test_the_workspace_can_add_folders(problem):
    settings = '[tool.ojpack]\npaths = ["lib"]\n'
    assert (
        output(problem({"pyproject.toml": settings, "lib/helper.py": "WHO = 1"}))
        == "1\n"
    )


@pytest.mark.parametrize("name", ["helper", "heapq", "sortedcontainers", "ojlib"])
def test_a_problems_folder_hides_no_module(problem, name):
    files = {
        f"solvers/{name}/problem.toml": "",
        f"solvers/{name}/__init__.py": "print('the problem')\n",
        "solvers/helper.py": "WHO = 'the helper'\n",
        SOLUTION: f"import {name}\n{PRINT}",
    }
    assert output(problem(files)) == "the helper\n"


@pytest.mark.parametrize("form", ["flat", "embedded"])
def test_a_namespace_package_spans_folders(problem, form):
    files = {
        "solvers/space/far.py": "X = 1\n",
        "solvers/a/space/near.py": "X = 2\n",
        SOLUTION: "from space import far, near\nprint(far.X, near.X)\n",
    }
    assert output(problem(files), form=form) == "1 2\n"


@pytest.mark.parametrize(
    "edit",
    [
        "sys.path.insert(0, '../../lib')",
        "sys.path.append('lib')",
        "sys.path.append(os.path.join(os.path.dirname(__file__), os.pardir, '../lib'))",
        "sys.path.append(os.path.dirname(os.path.abspath(__file__)) + '/../../lib')",
        "sys.path.insert(1, str(Path(__file__).parent.parent.parent / 'lib'))",
        "ROOT = Path(__file__).resolve().parents[2]\nsys.path += [f'{ROOT}/lib']",
        "LIB = '../../lib'\nif LIB not in sys.path:\n    sys.path.insert(0, LIB)",
        "sys.path[:0] = ['../../lib']",
        "sys.path = ['../../lib'] + sys.path",
        "for folder in ('x', 'lib'):\n    sys.path.append('../../' + folder)",
    ],
)
@pytest.mark.parametrize("form", ["flat", "embedded"])
def test_a_path_edit_is_followed_and_removed(problem, edit, form):
    solution = f"import os, sys\nfrom pathlib import Path\n{edit}\n{PRINT}"
    root = problem({SOLUTION: solution, "lib/helper.py": "WHO = 'lib'\n"})
    made = bundle_file(root / SOLUTION, form=form)
    assert (run_alone(made.text), made.notices) == ("lib\n", ())
    assert "sys.path" not in made.text and "parents" not in made.text


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"solvers/Helper.py": ""}, "solution.py:1: can't find the module 'helper'"),
        (
            {"solvers/helper.cp311-win_amd64.pyd": ""},
            "solution.py:1: 'helper' is compiled",
        ),
        (
            {"solvers/helper.py": "WHOM = 1"},
            "no 'WHO' to import\n  Did you mean 'WHOM'?",
        ),
        ({"solvers/helper.py": "\nimport gone"}, "helper.py:2: can't find the module"),
        ({SOLUTION: "from . import x"}, "solution.py:1: this relative import leaves"),
        ({SOLUTION: "import h.x", "solvers/h.py": ""}, "'h' is not a package"),
        ({SOLUTION: "import ojlib.nothing"}, "can't find the module 'ojlib.nothing'"),
    ],
)
def test_a_failing_import_is_explained(problem, files, message):
    with pytest.raises(OjpackError) as refusal:
        output(problem(files))
    assert message in str(refusal.value)


def test_the_users_code_is_never_run(problem, tmp_path):
    trap = tmp_path / "ran"
    root = problem({"solvers/helper.py": f"WHO = open({str(trap)!r}, 'w')\n"})
    assert "open(" in bundle_file(root / SOLUTION).text
    assert not trap.exists()
