import pytest
from tests.miniature_problems import at_a_terminal, posix_only, problem


def stored(root):
    return {path.name: path.read_bytes() for path in root.glob("solvers/a/tests/*")}


def test_input_and_answer(workspace, ojpack):
    root = workspace(problem("a", files={"tests/custom-1.ans": "mine"}))
    assert ojpack("add", "a", input="\ufeff  1 2\n---\n3").returncode == 0
    assert ojpack("add", input="4 5").stdout.endswith("with no answer.\n")
    assert stored(root) == {
        "custom-1.ans": b"mine",
        "custom-2.in": b"  1 2\n",
        "custom-2.out": b"3\n",
        "custom-3.in": b"4 5\n",
    }
    assert ojpack("test").returncode == 0


def test_an_input_that_has_dividers(workspace, ojpack):
    root = workspace(problem("a", files={}))
    grid = "2\n---\n---\n"
    assert ojpack("add", input=grid).returncode == 2
    assert ojpack("add", "--input-only", "--name", "grid", input=grid).returncode == 0
    assert stored(root) == {"grid.in": grid.encode()}


@pytest.mark.parametrize(
    "name, text", [("1", "9 9\n"), ("../x", "1\n"), ("nul", "1\n"), ("new", " \n")]
)
def test_a_refusal_changes_nothing(name, text, workspace, ojpack):
    root = workspace(problem("a"))
    before = stored(root)
    assert ojpack("add", "--name", name, input=text).returncode == 2
    assert stored(root) == before


@posix_only
def test_pasting_at_a_terminal_keeps_long_lines(workspace):
    root = workspace(problem("a", files={}))
    long = "12345 " * 2000
    with at_a_terminal("add", cwd=root) as (send, expect):
        expect("paste the input")
        send(f"---\n{long}x\x7f\n\x04")
        expect("paste the answer")
        send("3\x04")
        expect("with its answer")
    expected = {"custom-1.in": f"---\n{long}\n".encode(), "custom-1.out": b"3\n"}
    assert stored(root) == expected
