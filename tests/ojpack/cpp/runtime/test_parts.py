import re
import shutil
import subprocess
import sys

import pytest
from tests.cpp_batch import compiled, outcome_of, translated_source

from ojpack.cpp.runtime.declarations import LITERAL_OR_COMMENT, headers
from ojpack.cpp.runtime.parts import runtime_for

RUN = "py::run(narrow, wide);"


@pytest.mark.parametrize(
    "code, part",
    [
        ("py::heappush(a, b);", "void sift_up("),
        ("py::List<Int> a; a.insert(0, 1);", "None insert("),
        ("a * b;", "BigInt multiply_digits("),
        ("a %= b;", "BigInt divide_big("),
        ("a & b;", "BigInt bitwise("),
        ("py::print(0.5);", "void put_float("),
        ("py::print(1e9);", "#pragma STDC FP_CONTRACT OFF"),
        ('py::format(n, ".2f"_s);', "Str format_float("),
        ("py::Iterator<Int> f() { co_yield 1; }", "#include <coroutine>"),
        ("py::trace_line = 0;", "watch_stack();"),
        ("py::sort(a); bool py_lt();", "struct Timsort"),
        ("struct Node : py::Object {}; py::make<Node>();", "struct Doomed"),
        ("py::set_int_max_str_digits(0); py::print(a);", "struct Squares"),
    ],
)
def test_a_part_is_kept_only_when_it_is_used(code, part):
    usual = f"{RUN} py::print(a); py::sort(a); py::List<Int> b;"
    assert part in runtime_for(usual + code, [])
    assert part not in runtime_for(usual, [])


@pytest.mark.parametrize(
    "code",
    ["// py::heappush(a * b)", '"py::heappush(a * b)"', "heappush(a);", "T& x = *p;"],
)
def test_comments_literals_and_the_programs_own_names_keep_nothing(code):
    assert runtime_for(RUN + code, []) == runtime_for(RUN, [])


def test_an_overload_is_dropped_with_its_type():
    with_list = runtime_for("py::repr(py::list<Int>());", [])
    assert "Str repr(const Sequence<" in with_list
    assert "Deque" not in with_list


def test_operations_say_which_types_are_added():
    addition = "Text<u> operator+("
    assert addition in runtime_for(RUN, ["add:str"])
    assert addition in runtime_for(RUN)
    assert addition not in runtime_for(RUN, ["add:list"])


def test_a_small_program_gets_no_algorithm_that_it_has_no_use_for():
    text = translated_source("print(sum(map(int, input().split())) or 'NO')")
    unused = "divide_big shift_left shift_right bitwise by_halves concat Exception"
    assert [name for name in [*unused.split(), "relate"] if name in text] == []


@pytest.mark.parametrize(
    "code, unused",
    [
        ("print(n / 3 < n)", "Spec bitwise"),
        ("print(int(n**0.5))", "Spec shift_left"),
        ("print(n**2)", "general_pow long_division shift_left"),
        ("print(len({n}))", "Tuple"),
        ("def f(): yield n\nprint(*f())", "Exception"),
        ("import collections\nprint(collections.defaultdict(int)[n])", "Iterator"),
        ("print([n], str(n).isdigit())", "unicode_alpha unicode_printable"),
    ],
)
def test_a_feature_brings_no_neighbour_along(code, unused):
    text = translated_source(f"n = int(input())\n{code}")
    assert [name for name in unused.split() if name in text] == []


@pytest.mark.parametrize(
    "handler, is_kept", [("print(error)", True), ("print('no')", False)]
)
def test_messages_are_kept_only_for_a_program_that_reads_them(handler, is_kept):
    source = f"try:\n    [1][int(input())]\nexcept IndexError as error:\n    {handler}"
    assert ("list index out of range" in translated_source(source)) == is_kept


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
@pytest.mark.parametrize(
    "source",
    [
        "x = int(input())\nx %= 1 << x % 5 + 130\nprint(x)",
        "b = 5\ndef f(a, b): return a % b\nx = int(input())\nprint(f(x, x - b) * b)",
        "from itertools import accumulate\nprint(*accumulate(input()[:3]))",
        "print(int('\u0663\uff11') + 1, *map(int, '-\u0967_0\u30005'.split()))",
        "def f(): yield next(iter(''))\nprint(*f())",
        "x = int(input())\nprint(x**2, int(x / 3), int(-2.0**63), x > 1e83)",
        "print({1: ['\xe9\u0378\U000e0001']})",
        "a = input().split()\nprint(max(a), '7' in a, a[0] < 'a', a[0] == 7)",
    ],
)
def test_an_operation_brings_its_parts_though_the_text_hides_it(source, tmp_path):
    binary = compiled(translated_source(source), tmp_path / "a.exe")
    given = b"%d\n" % 7**99
    expected = outcome_of([sys.executable, "-X", "utf8", "-c", source], given)
    assert outcome_of([binary], given) == expected


def test_no_else_is_left_without_its_if():
    text = runtime_for("py::truth(a);", [])
    assert "Sum<" not in text
    assert not re.search(r"\{\s*else", text)


def test_the_tight_form_has_the_same_tokens():
    everything = " ".join(
        f"py::{name} .{name}"
        for header in headers()
        for each in header.inside
        for part in (each, *each.members)
        for name in part.names
        if name.isidentifier()
    )
    token = rf"{LITERAL_OR_COMMENT.pattern}|\w+|\+\+|--|&&|::|[-+*&<>=!]=|\S"
    spaced, tight = runtime_for(everything), runtime_for(everything, is_tight=True)
    assert re.findall(token, tight) == re.findall(token, spaced)
    assert len(tight) < 0.9 * len(spaced)


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
@pytest.mark.parametrize(
    "types", ["", "py::List py::Deque py::Set py::Counter py::Range py::Array py::File"]
)
def test_a_member_that_is_kept_for_its_name_alone_compiles(types):
    """Slicing a list keeps the `slice` of every struct, that of str too."""
    members = [x for header in headers() for y in header.inside for x in y.members]
    names = " ".join(f"x.{name}" for each in members for name in each.names)
    source = runtime_for(f"{RUN} {types} {names}", [])
    command = ["g++", "-std=c++20", "-Wall", "-fsyntax-only", "-xc++", "-"]
    done = subprocess.run(command, input=source, capture_output=True, text=True)
    assert done.stderr == ""
