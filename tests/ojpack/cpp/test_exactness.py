"""Translated programs print what their sources print.

`OJPACK_CPP_COMPILERS=1` also builds the traps with -O2, with clang and its
sanitizers, and with MinGW for Wine.
`OJPACK_CPP_PROGRAMS=5000` draws that many programs, and sanitizes them.
"""

import os
import random
import shutil
import sys
from pathlib import Path

import pytest
from tests.batches import run_batch
from tests.cpp_batch import (
    SANITIZED,
    STRICT,
    WIDTHS,
    Outcome,
    combined,
    compiled,
    from_each_width,
    outcome_of,
    translated,
    translated_source,
)
from tests.interpreters import PYPY_311
from tests.ojpack.cpp.program_generator import script
from tests.script_generator import TOPICS, drawn

from ojpack.errors import OjpackError

pytestmark = pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
FIXTURES = Path(__file__).with_name("fixtures")
TRAPS = sorted((FIXTURES / "traps").iterdir())
TESTS = Path(__file__).parents[1]
TEMPTING = [
    *sorted((TESTS / "bundler" / "fixtures" / "corpus").iterdir()),
    *sorted((TESTS / "optimize" / "fixtures" / "traps").iterdir()),
]
PYTHON = PYPY_311 or sys.executable
IS_THOROUGH = bool(os.environ.get("OJPACK_CPP_COMPILERS"))
PROGRAMS = int(os.environ.get("OJPACK_CPP_PROGRAMS", 0))
BATCH = 25
# In a longer program, some other line would ask for the same part of the runtime.
ONLY_USES = [
    "print('-'.join(input()))",
    "import operator\nprint(operator.iadd([], input())[0])",
]
# The command that compiles, and what goes before the program to run it.
TOOLCHAINS = {
    "g++": (["g++", *STRICT], []),
    "optimised": (["g++", *STRICT, "-O2", "-march=native"], []),
    # clang 14 fails to compile a coroutine under the check of function types.
    "sanitized": (["clang++", *STRICT, *SANITIZED, "-fno-sanitize=function"], []),
    "mingw": (
        ["x86_64-w64-mingw32-g++-posix", *STRICT, "-O2", "-static"]
        + ["-Wl,--stack,268435456"],
        ["env", "WINEDEBUG=-all", "wine"],
    ),
}


def check_folders(texts, tmp_path, toolchain="g++"):
    """`texts` has the C++ of each folder that has an `expected.txt`."""
    command, runner = TOOLCHAINS[toolchain]
    binary = compiled(combined(texts.values()), tmp_path / "batch.exe", command)
    for number, folder in enumerate(texts):
        given = b"".join(path.read_bytes() for path in folder.glob("input.txt"))
        expected = Outcome((folder / "expected.txt").read_bytes(), None)
        assert outcome_of([*runner, binary, number], given) == expected, folder.name


@pytest.mark.parametrize("toolchain", TOOLCHAINS if IS_THOROUGH else ["g++"])
@pytest.mark.parametrize("half", [0, 1])
def test_the_traps_of_a_naive_translation(half, toolchain, tmp_path):
    texts = {folder: translated(folder / "main.py") for folder in TRAPS[half::2]}
    check_folders(texts, tmp_path, toolchain)


@pytest.mark.parametrize(
    "trap", TRAPS if IS_THOROUGH else TRAPS[4::25], ids=lambda path: path.name
)
def test_each_file_holds_all_the_runtime_that_it_needs(trap, tmp_path):
    command = ["g++", *STRICT, "-fsyntax-only"]
    text = translated(trap / "main.py")
    compiled(text, tmp_path / "alone", command)
    assert text.isascii()


def test_a_solution_with_the_safe_containers_fits_codeforces(tmp_path):
    (tmp_path / "main.py").write_text(
        "from ojlib import SafeCounter, SafeSet\n"
        "a = list(map(int, input().split()))\n"
        "seen = SafeSet(a)\n"
        "print([n for x, n in SafeCounter(a).items() if x + 1 in seen])\n"
    )
    assert len(translated(tmp_path / "main.py", judge="codeforces")) < 65536


@pytest.mark.parametrize("source", ONLY_USES)
def test_one_use_alone_brings_its_part_of_the_runtime(source, tmp_path):
    command = ["g++", *STRICT, "-fsyntax-only"]
    compiled(translated_source(source), tmp_path / "alone", command)


@pytest.mark.skipif(not IS_THOROUGH, reason="slow")
@pytest.mark.parametrize("start", range(0, len(TEMPTING), BATCH))
def test_the_other_stages_traps_are_right_or_refused(start, tmp_path):
    texts = {}
    for folder in TEMPTING[start : start + BATCH]:
        try:
            texts[folder] = translated(folder / "main.py")
        except OjpackError as refusal:
            assert refusal.line, folder.name
    check_folders(texts, tmp_path)


def test_each_part_of_the_language(tmp_path):
    paths = sorted((FIXTURES / "language").glob("*.py"))
    binary = compiled(combined(list(map(translated, paths))), tmp_path / "batch.exe")
    for number, path in enumerate(paths):
        expected = outcome_of([PYTHON, "-X", "utf8", path])
        assert expected.error is None
        assert outcome_of([binary, number]) == expected, path.name


def check_runs(commands):
    """`commands` has those that run the C++ of each pair of a source and its input."""
    expected = run_batch(PYTHON, list(commands))
    for (source, given), (printed, endings) in zip(commands, expected):
        ending = next((n for n in endings if n not in ("exit None", "exit 0")), None)
        # A thread's exception is only printed, and the exit code stays 0.
        allowed = (ending, None) if "threading.Thread(" in source else (ending,)
        for command in commands[source, given]:
            output, error = outcome_of(command, given.encode())
            error = "NameError" if error == "UnboundLocalError" else error
            about = f"{command[1:]} {given}\n{source}"
            assert output.decode() == printed and error in allowed, about


@pytest.mark.parametrize("start", range(0, PROGRAMS or 1, 100))
def test_generated_programs(start, tmp_path):
    seeds = range(start, start + (100 if PROGRAMS else 20))
    command, _ = TOOLCHAINS["sanitized" if PROGRAMS else "g++"]
    text = from_each_width(translated_source(script(seeds)))
    binary = compiled(text, tmp_path / "all.exe", command)
    runs = [[binary, width] for width in range(len(WIDTHS))]
    # Python needn't parse the other programs each time.
    check_runs({(script([n, seeds[-1]]), f"{n}\n"): runs for n in seeds[:-1]})
    check_runs({(script(seeds[-1:]), f"{seeds[-1]}\n"): runs})


@pytest.mark.skipif(not (PROGRAMS and PYPY_311), reason="slow, and needs PyPy's sets")
@pytest.mark.parametrize("topic", TOPICS)
def test_the_optimisers_generated_scripts_are_right_or_refused(topic, tmp_path):
    rng, texts = random.Random(topic), {}
    for each in (drawn(topic, rng) for _ in range(BATCH)):
        try:
            texts[each.text, each.given] = translated_source(each.text)
        except OjpackError as refusal:
            assert refusal.line, each.text
    if texts:
        binary = compiled(combined(texts.values()), tmp_path / "batch.exe")
        check_runs({pair: [[binary, number]] for number, pair in enumerate(texts)})
