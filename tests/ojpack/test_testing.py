import re
import subprocess
import sys

from tests.miniature_problems import ONE_TEST, problem

TEST_FILE = {
    "tests/test_bundles.py": "from ojpack.testing import bundle_test\n\n"
    "test_bundles = bundle_test(__file__)\n"
}


def run_pytest(root):
    """Each case's outcome by its id, and the whole report."""
    command = [sys.executable, "-m", "pytest", "-v", "-p", "no:hypothesispytest"]
    report = subprocess.run(command, cwd=root, input="", capture_output=True, text=True)
    found = re.findall(r"::test_bundles\[(.+)\] ([A-Z]+)", report.stdout)
    return dict(found), report.stdout


def test_one_case_for_each_problem_and_test(workspace):
    generator = "def worst_cases():\n    yield 'max', '9 9'\n"
    files = {**ONE_TEST, "tests/2.in": "2 2", "tests/2.out": "5", "gen.py": generator}
    root = workspace(
        problem("a", files=files)
        | problem("broken", "def (:\n")
        | problem("empty", files={})
        | TEST_FILE
    )
    outcomes, report = run_pytest(root)
    assert outcomes == {
        "a-1": "PASSED",
        "a-2": "FAILED",
        "a-max": "PASSED",
        "broken": "FAILED",
        "empty": "SKIPPED",
    }
    assert "WA: line 1: expected '5', got '4'" in report
    assert not (root / "build").exists()


def test_the_file_in_build_is_what_is_judged(workspace, ojpack):
    root = workspace(problem("a") | problem("b") | TEST_FILE)
    assert ojpack("bundle").returncode == 0
    (root / "build/a.py").write_text("print(4)\n")
    checked_out = root / "build/b.py"
    checked_out.write_bytes(checked_out.read_bytes().replace(b"\n", b"\r\n"))
    outcomes, _ = run_pytest(root)
    assert outcomes == {"a-up-to-date": "FAILED", "a-1": "FAILED", "b-1": "PASSED"}
