import pytest

from ojpack.errors import OjpackError
from ojpack.workspace.scaffold.names import problem_folder, slug
from ojpack.workspace.workspace import require_workspace


@pytest.fixture
def space(workspace):
    files = ["round/a/problem.toml", "graphs/__init__.py", "notes", "b/solution.py"]
    return require_workspace(workspace({f"solvers/{name}": "" for name in files}))


@pytest.mark.parametrize(
    ("name", "folder"),
    [("b", "b"), ("round\\b", "round/b"), ("solvers/round/a/", "round/a"), ("я", "я")],
)
def test_good_names(space, name, folder):
    assert problem_folder(space, name) == space.solvers / folder


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "below solvers/"),
        ("../x", "below solvers/"),
        ("/x", "below solvers/"),
        ("C:\\x", "forbids"),
        ("a\nb", "forbids"),
        ("round/Aux.txt", "reserves"),
        ("x.", "punctuation"),
        (".x", "punctuation"),
        ("x.py", "not a .py file"),
        ("x" * 300, "longer than"),
        ("round", "a group"),
        ("round/a/b", "can't hold another"),
        ("Round/b", "on Windows"),
        ("graphs", "helpers"),
        ("notes/a", "a file"),
    ],
)
def test_bad_names(space, name, cause):
    with pytest.raises(OjpackError, match=cause):
        problem_folder(space, name)


def test_slugs():
    assert slug("B - Ringo’s  Numbers!") == "b_ringos_numbers"
    assert slug("COM¹") == "_com1"
    assert slug("../") == ""
