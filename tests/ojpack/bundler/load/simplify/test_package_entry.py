"""A solution with relative imports runs as under `python -m`."""

import pytest
from tests.bundling import bundle_file, run_alone

from ojpack.errors import OjpackError

UTIL = {"app/util.py": "def twice(x):\n    return 2 * x\n"}


@pytest.mark.parametrize("form", ["flat", "embedded"])
@pytest.mark.parametrize(
    ("entry", "line", "is_regular", "has_path"),
    [
        ("app/main.py", "from .util import twice", True, True),
        ("app/main.py", "from .util import twice", True, False),
        ("app/main.py", "from .util import twice", False, True),
        ("app/__main__.py", "from . import util; twice = util.twice", True, False),
        ("app/inner/main.py", "from ..util import *", True, True),
        (
            "app/main.py",
            "def twice(x):\n from .util import twice\n return twice(x)",
            1,
            1,
        ),
    ],
)
def test_the_package_is_found(write_tree, entry, line, is_regular, has_path, form):
    files = {**UTIL, entry: f"{line}\nprint(twice(4))\n"}
    root = write_tree({**files, "app/__init__.py": ""} if is_regular else files)
    made = bundle_file(root / entry, form=form, paths=(root,) * has_path)
    assert run_alone(made.text) == "8\n"


@pytest.mark.parametrize("form", ["flat", "embedded"])
def test_the_package_runs_first_and_hides_no_standard_module(write_tree, form):
    main = '"""Doc."""\nimport heapq\nprint(__package__, heapq.nlargest(1, [2]))\n'
    files = {
        "app/__init__.py": "print('package')\n",
        "app/heapq.py": "",
        "app/main.py": f"{main}from . import util\n",
    }
    made = bundle_file(write_tree({**UTIL, **files}) / "app/main.py", form=form)
    assert run_alone(made.text) == "package\napp [2]\n"


def test_with_no_package_around_it_the_remedy_is_given(write_tree):
    root = write_tree({**UTIL, "app/main.py": "from .util import twice\n"})
    with pytest.raises(OjpackError, match="main.py:1: this relative .*\n.*--path"):
        bundle_file(root / "app/main.py")
