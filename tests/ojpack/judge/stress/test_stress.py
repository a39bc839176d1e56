import shutil
import sys
from pathlib import Path

import pytest
from tests.in_process import ojpack_in_process  # noqa: F401
from tests.interpreters import CPYTHON_38, PYPY
from tests.miniature_problems import ROOMY, TIGHT, problem

SOLVERS = Path(__file__).parents[4] / "solvers"

hundreds_of_tries = pytest.mark.skipif(
    sys.platform == "win32", reason="with no fork, these tries take minutes"
)

READ = "n = int(input())\na = list(map(int, input().split()))\nassert len(a) == n\n"
SUM = READ + "print(sum(a))\n"
# Wrong where three numbers of the list make a rare pattern.
PATTERN = READ + """\
kinds = {x % 50 for x in a}
print(sum(a) + ({7, 23, 41} <= kinds))
"""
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


@pytest.mark.parametrize("length", ["rng.randint(1, 40)", "min(size, 40)"])
@hundreds_of_tries
def test_a_bug_of_three_numbers_shrinks_to_them(length, workspace, ojpack):
    root = workspace(stressed(PATTERN, gen=LIST.format(length)))
    result = ojpack("stress", "a", "--seed", 1, "--runs", 2000)
    assert result.returncode == 1, result.stderr
    n, *numbers = map(int, stored(root).split())
    assert n == 3 and sorted(x % 50 for x in numbers) == [7, 23, 41]
    assert int(stored(root, suffix="out")) == sum(numbers)
    assert ojpack("test").returncode == 1
    assert not list(root.glob("**/.hypothesis"))


@hundreds_of_tries
def test_values_shrink_towards_zero(workspace, ojpack):
    gen = (
        "def generate(rng, size):\n    return f'1\\n{rng.randint(-10**9, 10**9)}\\n'\n"
    )
    root = workspace(stressed(READ + "print(min(a[0], 776))\n", gen=gen))
    assert ojpack("stress", "a", "--seed", 1).returncode == 1
    assert stored(root) == "1\n777\n"


@hundreds_of_tries
def test_parallel_lists_lose_the_same_items_and_stay_legal(workspace, ojpack):
    gen = """\
def generate(rng, size):
    n = rng.randint(1, 30)
    a = [rng.randint(1, 30) for _ in range(n)]
    b = []
    for x in a:
        while (y := rng.randint(1, 30)) == x:
            pass
        b.append(y)
    return "".join(f"{x} {y}\\n" for x, y in zip(a, b))
"""
    brute = (
        "assert all(len(set(line.split())) == 2 for line in open(0))\nprint(False)\n"
    )
    solution = "print('29 17\\n' in list(open(0)))\n"
    root = workspace(stressed(solution, gen=gen, brute=brute))
    assert ojpack("stress", "a", "--seed", 1, "--runs", 2000).returncode == 1
    assert stored(root) == "29 17\n"


@hundreds_of_tries
def test_a_multi_test_input_shrinks_to_its_failing_case(workspace, ojpack):
    gen = """\
def generate(rng, size):
    lines = []
    for _ in range(rng.randint(1, 30)):
        lines.append(" ".join(rng.choices("abcdef", k=rng.randint(1, 6))))
    return "\\n".join(lines) + "\\n"
"""
    solution = "print(any('f e d' in line for line in open(0)))\n"
    root = workspace(stressed(solution, gen=gen, brute="print(False)\n"))
    assert ojpack("stress", "a", "--seed", 1, "--runs", 2000).returncode == 1
    assert stored(root) == "f e d\n"


@hundreds_of_tries
def test_the_same_seed_gives_the_same_run_and_no_second_copy(workspace, ojpack):
    gen = GEN.replace("n = ", "rng.choice(list(set('abcdefg')))\n    n = ")
    root = workspace(stressed(READ + "print(sum(a[:6]))\n", gen=gen))
    words = ["stress", "a", "--seed", 5, "--runs", 30]
    first, second = (ojpack(*words).stdout for _ in range(2))
    assert first.splitlines()[:-1] == second.splitlines()[:-1]
    assert "This is the stored test stress-1" in second
    assert stored(root) == "7\n1 1 1 1 1 1 1\n"
    assert len(list(root.glob("solvers/a/tests/*"))) == 2


@pytest.mark.parametrize("python", dict.fromkeys([CPYTHON_38, PYPY]))
def test_a_right_solution_passes(python, workspace, ojpack):
    in_a_thread = "import threading\n" + READ
    in_a_thread += "threading.Timer(0.001, print, [sum(a)]).start()\nexit()\n"
    root = workspace(stressed(in_a_thread, brute="import ojlib.debug\n" + SUM))
    result = ojpack("stress", "a", "--runs", 10, "--python", python)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "No failure in 10 inputs, of sizes up to 100" in result.stdout
    assert not result.stderr and not (root / "solvers/a/tests").exists()


def test_without_a_brute_force_it_finds_crashes(workspace, ojpack):
    root = workspace(stressed(READ + "print(1 // (n < 3))\n", brute=None, gen=FEW))
    result = ojpack("stress", "a", "--seed", 1, "--runs", 20, "--size", 4)
    assert result.returncode == 1 and "ZeroDivisionError" in result.stdout
    assert stored(root) == "3\n1 1 1\n"
    assert not (root / "solvers/a/tests/stress-1.out").exists()


@hundreds_of_tries
def test_without_a_brute_force_it_finds_what_the_checker_rejects(workspace, ojpack):
    checker = "def check(given, output, answer):\n"
    checker += "    return 'too large' if int(output) > 1000 else None\n"
    root = workspace(stressed(SUM, brute=None, checker=checker))
    result = ojpack("stress", "a", "--seed", 1)
    assert result.returncode == 1 and "too large" in result.stdout
    n, *numbers = map(int, stored(root).split())
    assert (n, sum(numbers)) == (2, 1001)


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
    assert ojpack("stress", "a", "--runs", 10).returncode == 1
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
        {"brute": "while 1: pass\n", "helper_seconds": 2 * TIGHT},
        "the brute force broke: it didn't",
    ),
    "brute-is-rejected": ({"checker": REJECTS}, "its own answer is rejected"),
    "checker-raises": ({"checker": "check = int\n"}, "the checker broke: TypeError"),
    "checker-is-garbled": ({"checker": "(\n", "brute": None}, "the checker broke"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_helper_is_blamed(name, workspace, ojpack):
    files, reason = BROKEN[name]
    root = workspace(stressed(SUM, **files))
    result = ojpack("stress", "a")
    assert result.returncode == 2 and reason in result.stderr
    assert "Traceback" not in result.stderr
    assert not (root / "solvers/a/tests").exists()


def test_a_slow_brute_force_gets_smaller_inputs(workspace, ojpack):
    brute = SUM + "while n > 20:\n    pass\n"
    workspace(stressed(SUM, 2 * TIGHT, gen=LIST.format("size"), brute=brute))
    result = ojpack("stress", "a", "--runs", 8, "--seed", 1)
    assert result.returncode == 0 and "held back" in result.stderr


def test_seconds_end_the_search(workspace, ojpack):
    workspace(stressed(SUM))
    assert "No failure" in ojpack("stress", "a", "--seconds", 0.2).stdout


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
    shutil.copytree(SOLVERS, root / "solvers")
    solution = root / "solvers" / name / "solution.py"
    source = solution.read_text()
    assert right in source
    solution.write_text(source.replace(right, wrong))
    result = ojpack("stress", name, "--seed", 1, "--runs", 400)
    assert result.returncode == 1, result.stdout + result.stderr
    n, *numbers = stored(root, name).split()
    assert int(n) == len(numbers) <= most
    assert ojpack("test", name, "--only", "stress-1").returncode == 1
    solution.write_text(source)
    assert ojpack("test", name, "--only", "stress-1").returncode == 0
