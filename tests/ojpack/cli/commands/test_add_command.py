import pytest
from click.testing import CliRunner
from tests.miniature_problems import ADD, at_a_terminal, cph_file, posix_only, problem

from ojpack.cli.main import cli


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words, input="": CliRunner().invoke(cli, words, input=input)


def stored(root):
    return {path.name: path.read_bytes() for path in root.glob("solvers/a/tests/*")}


def test_input_and_answer(workspace, run):
    root = workspace(problem("a", files={"tests/custom-1.ans": "mine"}))
    assert run("add", "a", input="\ufeff  1 2\n---\n3").exit_code == 0
    assert run("add", input="4 5").stdout.endswith("with no answer.\n")
    assert stored(root) == {
        "custom-1.ans": b"mine",
        "custom-2.in": b"  1 2\n",
        "custom-2.out": b"3\n",
        "custom-3.in": b"4 5\n",
    }
    assert run("test").exit_code == 0


def test_an_input_that_has_dividers(workspace, run):
    root = workspace(problem("a", files={}))
    grid = "2\n---\n---\n"
    assert run("add", input=grid).exit_code == 2
    assert run("add", "--input-only", "--name", "grid", input=grid).exit_code == 0
    assert stored(root) == {"grid.in": grid.encode()}


@pytest.mark.parametrize(
    "name, text", [("1", "9 9\n"), ("../x", "1\n"), ("nul", "1\n"), ("new", " \n")]
)
def test_a_refusal_changes_nothing(name, text, workspace, run):
    root = workspace(problem("a"))
    before = stored(root)
    assert run("add", "--name", name, input=text).exit_code == 2
    assert stored(root) == before


def test_a_loose_file_keeps_the_tests_that_it_had(write_tree, run):
    root = write_tree({"a.py": ADD, **cph_file("a.py", [("1 2", "3")])})
    assert run("add", "a.py", input="4 5\n---\n9").exit_code == 0
    assert (root / "a.custom-1.out").read_text() == "9\n"
    assert run("test", "a.py").stdout.endswith("2 tests passed\n")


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
