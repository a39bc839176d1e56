"""Each rule finds its traps, and is quiet on their harmless twins.

A file in fixtures/rules has the lines that all of its programs start with, then the
traps, then the twins. `# !` marks each line that must be reported.
"""

import re
from pathlib import Path

import pytest

from ojpack.bundler.lint.code import Contest
from ojpack.bundler.lint.linter import RULES, lint
from ojpack.bundler.syntax.mapped_text import MappedText
from ojpack.workspace.profiles import load_profiles
from ojpack.workspace.settings import Settings
from ojpack.workspace.target import make_target

PROFILES = load_profiles({})


def programs(rule):
    text = (
        Path(__file__).with_name("fixtures").joinpath(f"rules/{rule}.txt").read_text()
    )
    start, *groups = re.split(r"(?m)^=== \w+\n", text)
    return [[start + body for body in group.split("---\n")] for group in groups]


def reported(text, rule, judge="codeforces", python="pypy", **contest):
    settings = Settings(python=python, memory_limit=1024)
    target = make_target(settings, PROFILES.get(judge))
    source = MappedText.of_file(text, "a.py")
    contest = Contest(target, **{"is_interactive": True, **contest})
    return [found.line for found in lint([source], {"a.py": source}, contest, [rule])]


def cases(group):
    return [
        pytest.param(rule, text, id=f"{rule}-{number}")
        for rule in RULES
        for number, text in enumerate(programs(rule)[group], 1)
    ]


@pytest.mark.parametrize(("rule", "text"), cases(0))
def test_a_trap_is_found_at_its_line(rule, text):
    marked = [n for n, line in enumerate(text.split("\n"), 1) if line.endswith("# !")]
    assert marked and reported(text, rule) == marked, text


@pytest.mark.parametrize(("rule", "text"), cases(1))
def test_a_harmless_twin_is_not(rule, text):
    assert reported(text, rule) == [], text


@pytest.mark.parametrize(
    ("rule", "where", "is_trap"),
    [
        ("hackable-hash", {"python": "cpython"}, True),
        ("hackable-hash", {"judge": "atcoder"}, False),
        ("hackable-hash", {"judge": None}, False),
        ("deep-recursion", {"python": None}, True),
        ("deep-recursion", {"judge": None}, True),
        ("deep-recursion", {"python": "cpython"}, False),
        ("deep-recursion", {"judge": "atcoder"}, False),
        ("slow-table", {"python": None}, True),
        ("slow-table", {"judge": None}, True),
        ("slow-table", {"python": "cpython"}, False),
        ("slow-table", {"judge": None, "python": None}, False),
        ("set-order", {"takes_any_answer": True}, False),
        ("missing-flush", {"is_interactive": False}, False),
    ],
    ids=str,
)
def test_a_rule_asks_the_target(rule, where, is_trap):
    assert bool(reported(programs(rule)[0][0], rule, **where)) == is_trap


def test_a_large_stack_still_needs_the_limit_raised():
    text = programs("deep-recursion")[0][0].replace("sys.setrecursionlimit(10**6)", "")
    assert reported(text, "deep-recursion", judge="atcoder")


def test_cpython_needs_the_stack_for_a_cached_call():
    [text] = [t for t in programs("deep-recursion")[0] if "def ways" in t]
    assert reported(text, "deep-recursion", python="cpython")
