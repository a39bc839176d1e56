import shutil
import sys
from pathlib import Path

import pytest
from tests.in_process import ojpack_in_process  # noqa: F401
from tests.interpreters import CPYTHON_38, PYPY
from tests.miniature_problems import ROOMY, TIGHT, problem

from ojpack.judge.stress import shrinking

SOLVERS = Path(__file__).parents[4] / "solvers"

hundreds_of_tries = pytest.mark.skipif(
    sys.platform == "win32", reason="with no fork, these tries take minutes"
)

READ = "n = int(input())\na = list(map(int, input().split()))\nassert len(a) == n\n"
SUM = READ + "print(sum(a))\n"
LIST = """\
def generate(rng, size):
    n = {}
    return f"{{n}}\\n" + " ".join(str(rng.randint(1, 1000)) for _ in range(n)) + "\\n"
"""
GEN = LIST.format("rng.randint(1, min(size, 40))")
FEW = LIST.format("size").replace("1000", "2")


def stressed(solution, helper_seconds=ROOMY, **files):
    files = {"gen": GEN, "brute": SUM} | files
    named = {f"{name}.py": text for name, text in files.items() if text}
    return problem(
        "a", solution, named, memory_limit=256, helper_time_limit=helper_seconds
    )


def stored(root, name="a", suffix="in"):
    return (root / f"solvers/{name}/tests/stress-1.{suffix}").read_text()


@pytest.fixture(autouse=True)
def less_patience(monkeypatch):
    """The last tries only polish, and test_shrinking.py goes through them."""
    monkeypatch.setattr(shrinking, "_PATIENCE", 20)
    monkeypatch.setattr(shrinking, "_FRESH_TRIES", 3)


def test_a_failure_is_shrunk_and_stored_with_its_answer(workspace, ojpack):
    gen = "def generate(rng, size):\n    return f'1\\n{rng.randint(-9, 9)}\\n'\n"
    root = workspace(stressed(READ + "print(min(a[0], 2))\n", gen=gen))
    assert ojpack("stress", "a", "--seed", 1).returncode == 1
    assert (stored(root), stored(root, suffix="out")) == ("1\n3\n", "3\n")
    assert ojpack("test").returncode == 1
    assert not list(root.glob("**/.hypothesis"))


@hundreds_of_tries
def test_the_same_seed_gives_the_same_run_and_no_second_copy(workspace, ojpack):
    gen = GEN.replace("n = ", "rng.choice(list(set('abcdefg')))\n    n = ")
    root = workspace(stressed(READ + "print(sum(a[:2]))\n", gen=gen))
    words = ["stress", "a", "--seed", 5, "--runs", 8, "--size", 4]
    first, second = (ojpack(*words).stdout for _ in range(2))
    assert first.splitlines()[:-2] == second.splitlines()[:-2]
    assert "This is the stored test stress-1" in second
    assert stored(root) == "3\n1 1 1\n"
    assert len(list(root.glob("solvers/a/tests/*"))) == 2


@pytest.mark.parametrize("python", dict.fromkeys([CPYTHON_38, PYPY]))
def test_a_right_solution_passes(python, workspace, ojpack):
    in_a_thread = "import threading\n" + READ
    in_a_thread += "threading.Timer(0.001, print, [sum(a)]).start()\nexit()\n"
    root = workspace(stressed(in_a_thread, brute="import ojlib.debug\n" + SUM))
    result = ojpack("stress", "a", "--runs", 4, "--python", python)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "No failure in 4 inputs, of sizes up to 100" in result.stdout
    assert not result.stderr and not (root / "solvers/a/tests").exists()


def test_without_a_brute_force_it_finds_crashes(workspace, ojpack):
    root = workspace(stressed(READ + "print(1 // (n < 3))\n", brute=None, gen=FEW))
    result = ojpack("stress", "a", "--seed", 1, "--runs", 4, "--size", 4)
    assert result.returncode == 1 and "ZeroDivisionError" in result.stdout
    assert stored(root) == "3\n1 1 1\n"
    assert not (root / "solvers/a/tests/stress-1.out").exists()


@hundreds_of_tries
def test_without_a_brute_force_it_finds_what_the_checker_rejects(workspace, ojpack):
    checker = "def check(given, output, answer):\n"
    checker += "    return 'too large' if int(output) > 2 else None\n"
    root = workspace(stressed(SUM, brute=None, checker=checker, gen=FEW))
    result = ojpack("stress", "a", "--seed", 1, "--runs", 8, "--size", 4)
    assert result.returncode == 1 and "too large" in result.stdout
    n, *numbers = map(int, stored(root).split())
    assert (n, sum(numbers)) == (2, 3)


def test_an_interactive_problem(workspace, ojpack):
    interactor = """\
import sys
n = int(open(sys.argv[1]).readline())
print(n, flush=True)
sys.exit(int(input()) != n)
"""
    gen = "def generate(rng, size):\n    return f'{size}\\n'\n"
    solution = "print(min(int(input()), 4))\n"
    root = workspace(stressed(solution, gen=gen, interactor=interactor))
    assert ojpack("stress", "a", "--runs", 4, "--size", 6).returncode == 1
    assert stored(root) == "5\n"


REJECTS = "def check(*_):\n    return 'never right'\n"
BROKEN = {
    "no-generator": ({"gen": None}, "gen.py: there is no generator"),
    "no-generate": ({"gen": "x = 1\n"}, "defines no generate(rng, size)"),
    "generator-raises": (
        {"gen": LIST.format("1 / 0")},
        "gen.py:2: the generator broke",
    ),
    "generator-gives-none": ({"gen": "def generate(r, s): pass\n"}, "must give a str"),
    "brute-raises": (
        {"brute": "\n1 / 0\n"},
        "the brute force broke: ZeroDivisionError",
    ),
    "brute-hangs": (
        {"brute": "while 1: pass\n", "helper_seconds": TIGHT},
        "the brute force broke: it didn't",
    ),
    "brute-is-rejected": ({"checker": REJECTS}, "its own answer is rejected"),
    "checker-raises": ({"checker": "check = int\n"}, "the checker broke: TypeError"),
    "checker-is-garbled": ({"checker": "(\n", "brute": None}, "the checker broke"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_tool_is_blamed(name, workspace, ojpack):
    files, reason = BROKEN[name]
    root = workspace(stressed(SUM, **files))
    result = ojpack("stress", "a")
    assert result.returncode == 2 and reason in result.stderr
    assert "Traceback" not in result.stderr
    assert not (root / "solvers/a/tests").exists()


def test_a_slow_brute_force_gets_smaller_inputs(workspace, ojpack):
    brute = SUM + "while n > 70:\n    pass\n"
    workspace(stressed(SUM, TIGHT, gen=LIST.format("size"), brute=brute))
    result = ojpack("stress", "a", "--runs", 4, "--seed", 1)
    assert result.returncode == 0 and "held back" in result.stderr


def test_seconds_end_the_search(workspace, ojpack):
    workspace(stressed(SUM))
    assert "No failure" in ojpack("stress", "a", "--seconds", 0.2).stdout


@pytest.mark.parametrize(
    ("budget", "size"),
    [(("--runs", 3), 200_000), (("--runs", 1), 77), (("--seconds", 0.01), 5000)],
)
def test_the_largest_size_is_tried(workspace, ojpack, budget, size):
    gen = "import sys\nprint(sys.argv[2])\n"
    root = workspace(stressed(f"assert input() != '{size}'\n", gen=gen, brute=None))
    assert ojpack("stress", "a", "--size", size, *budget).returncode == 1
    assert stored(root) == f"{size}\n"


def test_a_size_that_was_asked_for_is_worth_a_slow_brute_force(
    workspace, ojpack, monkeypatch
):
    monkeypatch.setattr("ojpack.judge.stress.search._SLOW_BRUTE_SECONDS", -1)
    workspace(stressed(SUM, gen=FEW))
    result = ojpack("stress", "a", "--size", 300, "--runs", 4)
    assert "of sizes up to 300" in result.stdout


@pytest.mark.skipif(sys.implementation.name != "cpython", reason="sets keep order")
@pytest.mark.parametrize("answer", ["a b", "b a"])
def test_the_order_of_a_set_of_strings_differs_between_runs(workspace, ojpack, answer):
    # Whichever order the forks have, one of the two brute forces agrees with it.
    solution, brute = "print(*set(input()))\n", f"print({answer!r})\n"
    workspace(stressed(solution, gen="print('ab')\n", brute=brute))
    assert ojpack("stress", "a").returncode == 1


def test_a_failure_that_comes_and_goes_is_called_so(workspace, ojpack, tmp_path):
    flip = f"import os\nflag = {str(tmp_path / 'flag')!r}\n"
    flip += "os.remove(flag) if os.path.exists(flag) else open(flag, 'w').close()\n"
    solution = flip + READ + "print(sum(a) + (n > 1 and os.path.exists(flag)))\n"
    root = workspace(stressed(solution, gen=FEW))
    result = ojpack("stress", "a", "--runs", 8, "--size", 5)
    assert result.returncode == 1 and "passes in others" in result.stderr
    assert stored(root) == "2\n1 1\n"


DOUBLE = "print(2 * int(input()))\n"
SIZE = "def generate(rng, size):\n    return f'{size}\\n'\n"
FIVE = {"solvers/a/tests/1.in": "5\n", "solvers/a/tests/1.out": "10\n"}


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"brute": "print(int(input()) + 2)\n"}, "fails the stored test 1"),
        ({"brute": "pass\n"}, "fails the stored test 1"),
        ({"brute": "print([0, 2][int(input())])\n"}, "brute force broke: IndexError"),
        (
            {
                "brute": "print(7)\n",
                "checker": "check = lambda _, x, y: None if x == y else 'no good'\n",
            },
            "stored test 1: no good",
        ),
    ],
)
def test_a_brute_force_that_fails_a_stored_test(workspace, ojpack, files, reason):
    root = workspace(stressed(DOUBLE, gen=SIZE, **files) | FIVE)
    result = ojpack("stress", "a")
    assert result.returncode == 2 and reason in result.stderr
    assert not list(root.rglob("stress-*"))


@pytest.mark.parametrize("guard", ["assert n < 5", "while n == 5: pass"])
def test_a_stored_test_may_be_too_large_for_it(workspace, ojpack, guard):
    brute = f"n = int(input())\n{guard}\nprint(n + n)\n"
    workspace(stressed(DOUBLE, TIGHT, gen=SIZE, brute=brute) | FIVE)
    result = ojpack("stress", "a", "--runs", 2, "--size", 4)
    assert result.returncode == 0 and "1 stored test had too large" in result.stderr


def test_a_generator_that_prints_repeats_with_the_seed(workspace, ojpack):
    gen = "import random\nprint(random.randint(1, 10**9))\n"
    root = workspace(stressed("print(0)\n", gen=gen, brute=DOUBLE))
    first, second, _ = (ojpack("stress", "a", "--seed", n) for n in (1, 1, 2))
    assert first.returncode == 1 and "Not shrunk" in first.stdout
    assert "This is the stored test stress-1" in second.stdout
    assert len(list(root.rglob("stress-*.in"))) == 2


def test_a_generator_that_never_varies_is_pointed_out(workspace, ojpack):
    workspace(stressed(DOUBLE, gen="print(1)\n", brute=DOUBLE))
    assert "the same input every time" in ojpack("stress", "a", "--runs", 3).stderr


def test_a_loose_file_and_a_second_solution(write_tree, workspace, ojpack):
    wrong = "print(min(2 * int(input()), 4))\n"
    root = write_tree({"a.py": wrong, "a_gen.py": SIZE, "brute.py": DOUBLE})
    assert (
        "`ojpack test a.py --only"
        in ojpack("stress", "a.py", "--runs", 2, "--size", 4).stdout
    )
    assert (root / "a.stress-1.in").read_text() == "3\n"
    workspace(stressed(DOUBLE, gen=SIZE, brute=DOUBLE, v2=wrong))
    assert ojpack("stress", "solvers/a/v2.py", "--runs", 2, "--size", 4).returncode == 1
    assert stored(root) == "3\n"


@pytest.mark.skipif(sys.executable == PYPY, reason="no PyPy")
def test_it_runs_what_would_be_submitted(workspace, ojpack):
    solution = (
        "import sys\nfrom far import NAME\nprint(sys.implementation.name == NAME)\n"
    )
    files = stressed(solution, gen=SIZE, brute="print(True)\n")
    workspace(files | {"lib/far.py": "NAME = 'pypy'\n"})
    result = ojpack("stress", "a", "--runs", 1, "--for", "pypy", "--path", "lib")
    assert result.returncode == 0 and "on PyPy" in result.stdout


def test_the_failing_case_is_named_on_one_screen(workspace, ojpack, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    brute = "for _ in range(int(input())):\n    print(input())\n"
    solution = brute.replace("print(input())", "print(input().replace('38', '0'))")
    gen = "print(50, *range(1, 51), sep='\\n')\n"
    workspace(stressed(solution, gen=gen, brute=brute))
    rows = ojpack("stress", "a").stdout.splitlines()
    assert rows[-1] == "WA on stress-1, case 38"
    assert len(rows) <= 22 and max(map(len, rows)) <= 80


def test_the_comparison_can_be_loosened(workspace, ojpack):
    workspace(stressed("print('yes 1.001')\n", gen=SIZE, brute="print('YES 1.0')\n"))
    options = ("--ignore-case", "--tolerance", 0.01)
    assert ojpack("stress", "a", "--runs", 1, *options).returncode == 0


# For each solver: a line to spoil, and the most numbers that the bug needs.
PLANTED = {
    "timus_1663": ("down_lines.minimum(-leave[j])", "down_lines.minimum(-leave[0])", 5),
    "codeforces_1283c": ("last if lonely == first else first", "first", 3),
    "codeforces_453b": ("if not mask & needs:", "if not mask & needs & ~4:", 2),
}


@pytest.mark.parametrize("name", PLANTED)
@hundreds_of_tries
def test_a_bug_planted_in_a_solver_is_found_and_shrunk(name, workspace, ojpack):
    right, wrong, most = PLANTED[name]
    root = workspace({})
    shutil.copytree(SOLVERS, root / "solvers", copy_function=shutil.copyfile)
    solution = root / "solvers" / name / "solution.py"
    source = solution.read_text()
    assert right in source
    solution.write_text(source.replace(right, wrong))
    result = ojpack("stress", name, "--seed", 1, "--runs", 400, "--size", most + 1)
    assert result.returncode == 1, result.stdout + result.stderr
    n, *numbers = stored(root, name).split()
    assert int(n) == len(numbers) <= most
    assert ojpack("test", name, "--only", "stress-1").returncode == 1
    solution.write_text(source)
    assert ojpack("test", name, "--only", "stress-1").returncode == 0
