"""The runtime does what PyPy 3.11 does. Each `.out` file is what PyPy printed.

`OJPACK_CPP_COMPILERS=1` runs every fixture, with every compiler and the sanitizers.
"""

import shutil
import subprocess
from pathlib import Path
from unicodedata import unidata_version

import pytest
from scripts import unicode_tables
from tests.cpp_batch import (
    ENVIRONMENT,
    WIDTHS,
    Outcome,
    combined,
    compiled,
    from_each_width,
    outcome_of,
    translated,
    translated_source,
)
from tests.ojpack.cpp.test_exactness import IS_THOROUGH, TOOLCHAINS

from ojpack.cpp import runtime

pytestmark = pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
FIXTURES = Path(__file__).with_name("fixtures")
ALL = sorted(path.stem for path in FIXTURES.glob("*.py"))
COMPILERS = list(TOOLCHAINS) if IS_THOROUGH else ["g++"]
SCRIPTS = {
    "squares": """
import random, sys
secret = random.randrange(10**9)
print(secret, flush=True)
x = 3
while input() != "stop":
    x *= x
    print(x, secret)
    print("asked", file=sys.stderr)
""",
    "deep": """
class Node:
    def __init__(self, after):
        self.after = after
head, trie = None, {}
for i in range(10**6):
    head, trie = Node(head), {0: trie}
head, trie = None, {}
print(head, trie)
""",
    "meddling": """
import heapq
class Key:
    def __init__(self, n):
        self.n = n
    def __hash__(self):
        return 0
    def __eq__(self, other):
        if other.n < 0:
            table.clear()
            items.clear()
        return self.n == other.n
    def __lt__(self, other):
        if self.n < 0:
            items.clear()
        return self.n < other.n
items = [Key(n) for n in range(99)]
table = {}
for key in items:
    table[key] = 1
print(Key(-1) in table, len(table))
items = [Key(n) for n in range(99)]
print(items.count(Key(-1)), len(items))
items = [Key(n) for n in range(99)]
heapq.heappush(items, Key(-1))
""",
    "bytes": """
import sys
print(sys.stdin.buffer.readline(), sys.stdin.buffer.read(2), sys.stdin.buffer.read())
""",
    "reopened": """
import sys
input_path = "numbers.txt"
sys.stdin = open(input_path)
sys.stdout = open("answer.txt", "w")
x = int(input())
print(x, flush=True)
print(x**3, input())
""",
    "upper": "print(input().upper())",
    "nan": "print(sorted(map(float, input().split())))",
    "messages": """
import sys
def fail(kind):
    if kind == "own":
        raise TypeError("my words")
    return [int(kind)][0] + range(2).index(5) if kind != "none" else None + 1
for kind in input().split():
    try:
        fail(kind)
    except Exception as error:
        print(error, file=sys.stderr)
        print(type(error).__name__, flush=True)
        print(error)
""",
}


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("name", ALL if IS_THOROUGH else ["machine_ints"])
def test_the_output_is_pypys(name, compiler, tmp_path):
    command, runner = TOOLCHAINS[compiler]
    text = from_each_width(translated(FIXTURES / f"{name}.py"))
    binary = compiled(text, tmp_path / "a.exe", command)
    given = b"".join(path.read_bytes() for path in FIXTURES.glob(f"{name}.in"))
    expected = (FIXTURES / f"{name}.out").read_bytes()
    for width in range(len(WIDTHS)):
        output, error = outcome_of([*runner, binary, width], given, seconds=120)
        assert (output.split(b"\n"), error) == (expected.split(b"\n"), None), width


@pytest.fixture(scope="module", params=COMPILERS)
def commands(request, tmp_path_factory):
    """The command that runs each of the scripts."""
    command, runner = TOOLCHAINS[request.param]
    text = combined(list(map(translated_source, SCRIPTS.values())))
    binary = compiled(text, tmp_path_factory.mktemp("scripts") / "a.exe", command)
    return {name: [*runner, binary, str(at)] for at, name in enumerate(SCRIPTS)}


def test_a_dialogue_goes_on_across_an_overflow(commands):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(commands["squares"], env=ENVIRONMENT, **pipes) as process:
        secret = int(process.stdout.readline())
        for step in range(1, 9):
            process.stdin.write(b"more\n")
            process.stdin.flush()
            assert process.stdout.readline() == b"%d %d\n" % (3**2**step, secret)
        rest, errors = process.communicate(b"stop\n")
    assert (rest, errors.count(b"asked"), process.returncode) == (b"", 8, 0)


def test_a_million_nested_objects_are_freed_on_a_small_stack(commands):
    done = subprocess.run(commands["deep"], capture_output=True, env=ENVIRONMENT)
    assert (done.stdout, done.returncode) == (b"None {}\n", 0)


def test_a_comparison_may_empty_the_container(commands):
    assert outcome_of(commands["meddling"]) == Outcome(b"False 0\n0 0\n", "IndexError")


def test_the_buffer_gives_bytes_as_they_are(commands):
    printed = outcome_of(commands["bytes"], b"a b\r\n\xff\0rest\n").output
    assert printed == rb"b'a b\r\n' b'\xff\x00' b'rest\n'" + b"\n"


def test_files_in_place_of_the_streams_outlast_an_overflow(commands, tmp_path):
    (tmp_path / "numbers.txt").write_text(f"{10**9}\nend\n")
    subprocess.run(commands["reopened"], cwd=tmp_path, env=ENVIRONMENT, check=True)
    assert (tmp_path / "answer.txt").read_text() == f"{10**9}\n{10**27} end\n"
    assert outcome_of(commands["reopened"]).error == "FileNotFoundError"


def test_what_cannot_be_exact_fails_with_a_remedy(commands):
    done = subprocess.run(
        commands["nan"], input=b"2 nan 1\n", capture_output=True, env=ENVIRONMENT
    )
    assert (done.stdout, done.returncode) == (b"", 1)
    assert b"Submit this solution as Python" in done.stderr


@pytest.mark.parametrize("kind, name", [(b"1", b"ValueError"), (b"none", b"TypeError")])
def test_a_message_is_printed_only_in_pypys_words(commands, kind, name):
    output, error = outcome_of(commands["messages"], b"own x %s\n" % kind)
    invalid = b"invalid literal for int() with base 10: 'x'"
    lines = [b"TypeError", b"my words", b"ValueError", invalid, name]
    assert (output.splitlines(), error) == (lines, "exit 1")


def test_windows_line_ends_are_read_as_python_reads_them_there(commands):
    ending = b"\n" if "wine" in commands["upper"] else b"\r\n"
    assert outcome_of(commands["upper"], b"ab\r\n").output == b"AB" + ending


@pytest.mark.skipif(unidata_version != unicode_tables.VERSION, reason="other tables")
def test_the_tables_of_unicode_are_current():
    assert unicode_tables.OUTPUT.read_text("utf-8") == unicode_tables.header()


@pytest.mark.skipif(not IS_THOROUGH, reason="slow")
def test_each_header_includes_what_it_needs():
    for header in Path(runtime.__file__).parent.glob("*/*.hpp"):
        command = ["g++", "-std=c++20", "-fsyntax-only", "-xc++", header]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
