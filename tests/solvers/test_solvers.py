"""Each solver against its brute force and its checker."""

import itertools
import random
import runpy
import subprocess
import sys
from array import array
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
NAMES = ["timus_1663", "codeforces_1283c", "codeforces_453b"]


@cache
def load(name, file):
    return runpy.run_path(str(ROOT / "solvers" / name / f"{file}.py"))


def numbers(given):
    return list(map(int, given.split()))[1:]


def solved(name, values):
    argument = array("i", values) if name == "codeforces_1283c" else values
    return list(load(name, "solution")["solve"](argument))


def complaint(name, values, output):
    given = load(name, "gen")["as_input"](values)
    return load(name, "checker")["check"](given, " ".join(map(str, output)), None)


def tour_cost(populations, tour):
    stops = [populations[city - 1] for city in tour]
    return sum(b * (1000 // a) for a, b in zip(stops, stops[1:] + stops[:1]))


def distance(a, b):
    return sum(abs(x - y) for x, y in zip(a, b))


@pytest.mark.parametrize(
    ("name", "cost", "runs", "sizes"),
    [
        ("timus_1663", tour_cost, 400, 10),
        ("codeforces_1283c", lambda wishes, gifts: sorted(gifts), 400, 40),
        ("codeforces_453b", distance, 36, 6),
    ],
)
def test_the_solver_the_brute_force_and_the_checker_agree(name, cost, runs, sizes):
    rng = random.Random(2)
    for run in range(runs):
        values = numbers(load(name, "gen")["generate"](rng, 1 + run % sizes))
        fast, slow = solved(name, values), load(name, "brute")["solve"](values)
        assert cost(values, fast) == cost(values, slow), values
        assert complaint(name, values, fast) is None, values
        assert complaint(name, values, slow) is None, values


@pytest.mark.parametrize("name", NAMES)
def test_the_solver_and_its_rival_by_hand_pass_the_worst_cases(name):
    rival = ROOT / "tests" / "benchmarks" / "by_hand" / f"{name}.py"
    for case, given in load(name, "gen")["worst_cases"]():
        values = numbers(given)
        assert complaint(name, values, solved(name, values)) is None, case
        output = subprocess.check_output([sys.executable, rival], input=given.encode())
        assert complaint(name, values, output.decode().split()) is None, case


@pytest.mark.parametrize(
    ("name", "runs"), [("timus_1663", 200), ("codeforces_453b", 25)]
)
def test_sizes_beyond_the_brute_force_pass_the_checker(name, runs):
    rng = random.Random(3)
    for _ in range(runs):
        values = numbers(load(name, "gen")["generate"](rng, rng.randint(7, 100)))
        assert complaint(name, values, solved(name, values)) is None, values


@pytest.mark.parametrize("name", NAMES)
def test_the_checker_accepts_the_statements_answers(name):
    samples = sorted((ROOT / "solvers" / name / "tests").glob("sample-*.in"))
    assert samples
    for sample in samples:
        answer = sample.with_suffix(".out").read_text().split()
        assert complaint(name, numbers(sample.read_text()), answer) is None


LAYOUTS = {
    "crlf-and-padding": lambda n, values: f"{n} \r\n {'  '.join(values)} \r\n\r\n",
    "no-final-newline": lambda n, values: f"{n}\n{' '.join(values)}",
    "a-number-a-line": lambda n, values: "\n".join([n, *values, ""]),
    "one-line": lambda n, values: "\t".join([n, *values]),
    "blank-lines": lambda n, values: f"\n{n}\n\n{' '.join(values)}\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("timus_1663", [165, 166, 168, 201, 249]),
        ("timus_1663", [1000, 1]),
        ("codeforces_1283c", [5, 0, 0, 2, 4]),
        ("codeforces_1283c", [0, 0]),
        ("codeforces_453b", [1, 6, 4, 2, 8]),
        ("codeforces_453b", [1]),
    ],
)
def test_the_bundle_reads_numbers_in_any_layout(name, values, layout):
    given = LAYOUTS[layout](str(len(values)), list(map(str, values)))
    command = [sys.executable, "-I", "-S", ROOT / "build" / f"{name}.py"]
    output = subprocess.check_output(command, input=given.encode())
    assert load(name, "checker")["check"](given, output.decode(), None) is None


def test_every_small_input_of_gifts():
    for n in range(2, 6):
        for wishes in itertools.product(range(n + 1), repeat=n):
            known = [wish for wish in wishes if wish]
            selfish = any(wish == giver for giver, wish in enumerate(wishes, 1))
            if len(set(known)) == len(known) <= n - 2 and not selfish:
                gifts = solved("codeforces_1283c", wishes)
                assert complaint("codeforces_1283c", wishes, gifts) is None, wishes


def test_a_lone_friend_and_all_zeros():
    assert solved("codeforces_1283c", [2, 0, 0]) == [2, 3, 1]
    assert solved("codeforces_1283c", [3, 0, 0]) == [3, 1, 2]
    assert solved("codeforces_1283c", [0, 0]) == [2, 1]
    assert solved("codeforces_1283c", [0, 0, 0]) in ([2, 3, 1], [3, 1, 2])


CLOSE = [165, 166, 168, 201, 249]
GIFTS = [5, 0, 0, 2, 4]
HARMONY = [1, 6, 4, 2, 8]


@pytest.mark.parametrize(
    ("name", "values", "output", "reason"),
    [
        ("timus_1663", CLOSE, "1 2 3 4 5", "is possible"),
        ("timus_1663", CLOSE, "1 3 5 4 2", "is possible"),
        ("timus_1663", CLOSE, "1 2 4 5 3", "is possible"),
        ("timus_1663", [10, 3, 5, 4], "4 2 3 1", "starts at city 4"),
        ("timus_1663", [10, 3, 5, 4], "1 4 2", "once"),
        ("timus_1663", [10, 3, 5, 4], "1 4 2 3 1", "once"),
        ("timus_1663", [10, 3, 5, 4], "1 4 4 3", "once"),
        ("timus_1663", [10, 3, 5, 4], "1 4 2 x", "once"),
        ("timus_1663", [10, 3, 5, 4], "", "once"),
        ("codeforces_1283c", GIFTS, "5 1 3 2 4", "friend 3 gives to themselves"),
        ("codeforces_1283c", GIFTS, "3 5 1 2 4", "must give to 5"),
        ("codeforces_1283c", GIFTS, "5 1 1 2 4", "still needs"),
        ("codeforces_1283c", GIFTS, "5 0 0 2 4", "still needs"),
        ("codeforces_1283c", GIFTS, "5 6 1 2 4", "still needs"),
        ("codeforces_1283c", GIFTS, "5 x 1 2 4", "still needs"),
        ("codeforces_1283c", GIFTS, "5 3 1 2", "got 4"),
        ("codeforces_1283c", GIFTS, "5 3 1 2 4 1", "got 6"),
        ("codeforces_453b", HARMONY, "1 6 4 2 8", "share the factor 2"),
        ("codeforces_453b", HARMONY, "1 1 1 1 1", "is 16, but 3 is possible"),
        ("codeforces_453b", HARMONY, "1 5 3 1 0", "positive"),
        ("codeforces_453b", HARMONY, "1 5 3 -1 8", "positive"),
        ("codeforces_453b", HARMONY, "1 5 3 1 8.0", "positive"),
        ("codeforces_453b", HARMONY, "1 5 3 1", "got 4"),
    ],
)
def test_the_checker_rejects(name, values, output, reason):
    assert reason in complaint(name, values, output.split())
