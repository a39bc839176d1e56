import ast
import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from tests.interpreters import NEWEST, find_python

import ojpack
from ojpack.bundler.compat import syntax_level
from ojpack.bundler.compat.known_syntax import is_known
from ojpack.bundler.compat.syntax_level import oldest_python

SNIPPETS = {
    6: [
        "x = f'x={x!r} {a == b} {a != b} {a <= b} {f(k=1)} {x:=5} {{y=}} {\"=\"}'",
        "x = f'\\N{DIGIT ONE}{x:{w}.{p}}' rf'\\{x}' '{x=}'  # f'{x=}'",
        "x = f'''{d[\"k\"]} {d['k']} {(1 +\n 2)}'''",
        "with (a): pass",
        "with (a) as b, (c): pass",
        "with (yield_.b()) as c: pass",
        "with (  # (\n a\n) as b: pass",
        "def f():\n return (*a, b)",
        "def f():\n return ((a), *b)",
        "def f():\n return (a), (b)",
        "for x in (*a, *b): pass",
        "x[(*a, b)]",
        "x[(*a,)]",
        "x: T = (1, 2)",
        "@a.b.c(d[0])\n@ e\ndef f(): pass",
        "try: pass\nfinally:\n for x in y: continue",
        "try: pass\nexcept (A, B): pass",
    ],
    7: ["from __future__ import annotations"],
    8: [
        "(x := 1)",
        "a[(x := 1)]",
        "{(x := 1), 2}",
        "def f(a, /): pass",
        "lambda a, /: 1",
        "f'{x=}'",
        "f'{x = !r:5}'",
        "f'{f\"{x=}\"}'",
        "def f():\n return *a, b",
        "def f():\n return (a), *b, (c)",
        "def f():\n yield a, *b",
        "x: T = 1, 2",
        "def f():\n x: T = yield",
        "for x in y:\n try: pass\n finally: continue",
    ],
    9: [
        "@a[0]\ndef f(): pass",
        "@a().b\nclass C: pass",
        "@(a)\ndef f(): pass",
        "@(a.b)\ndef f(): pass",
        "with (a as b): pass",
        "with (\n a as b,  # )\n c as d,\n): pass",
        "with ((a) as b, c): pass",
        "for x in *a, *b: pass",
        "x += *a, b",
        "{x := 1, 2}",
        "{y := x for x in a}",
    ],
    10: ["match x:\n case 1: pass", "a[x := 1]", "a[x := 1, 2]"],
    11: ["try: pass\nexcept* E: pass", "x[*a]", "x[(a), *b]", "def f(*a: *T): pass"],
    12: [
        "type X = int",
        "def f[T](x): pass",
        "class C[*T]: pass",
        'f"{d["k"]}"',
        "f'{\"\\n\".join(a)}'",
        "f'{1 +\n 2}'",
        "f'''{x  # why\n}'''",
        "f'{x:{y:{z}}}'",
        "f'{x!r }'",
        "f\"{f'{d['k']}'}\"",
    ],
    13: ["def f[T = int](x): pass"],
    14: ["t'{x}'", "try: pass\nexcept A, B: pass"],
    15: [
        "[*a for a in b]",
        "{*a for a in b}",
        "f(*a for a in b)",
        "{**a for a in b}",
        "lazy import a",
        "lazy from a import b",
        "match x:\n case +1: pass",
        "match x:\n case {+1: y}: pass",
    ],
}
CASES = {text: minor for minor, texts in SNIPPETS.items() for text in texts}


def run_on_cases(python, body):
    """{snippet: result} of those that `python` compiles."""
    script = (
        "import ast, json, sys\nfound = {}\nfor text in json.load(sys.stdin):\n"
        "    try: compile(text, '', 'exec')\n    except SyntaxError: continue\n"
        f"    {body}\njson.dump(found, sys.stdout)"
    )
    source = Path(ojpack.__file__).parents[1]
    given = json.dumps(list(CASES)).encode()
    return json.loads(
        subprocess.check_output([python, "-c", script], input=given, cwd=source)
    )


def test_each_construct_gets_its_version():
    body = (
        "from ojpack.bundler.compat.syntax_level import oldest_python; "
        "found[text] = oldest_python(text, ast.parse(text)).version[1]"
    )
    found = run_on_cases(NEWEST, body)
    assert len(found) > 45
    assert found == {text: CASES[text] for text in found}


@pytest.mark.parametrize("minor", range(6, 16))
def test_the_versions_are_those_of_real_interpreters(minor):
    python = find_python(f"3.{minor}")
    if python is None:
        pytest.skip(f"Python 3.{minor} is not installed")
    compiled = set(run_on_cases(python, "found[text] = 1"))
    assert compiled == {t for t, m in CASES.items() if m <= minor}


def test_a_parenthesised_pair_of_managers_is_a_tuple_on_old_versions():
    text = "with (a, b): pass"
    assert oldest_python(text, ast.parse(text)).version == (3, 9)


def test_the_first_of_the_newest_constructs_is_named():
    text = "é = (y := 1)\n" + "match é:\n case 1: pass\n" * 2
    assert oldest_python(text, ast.parse(text)) == ((3, 10), 2, "a `match` statement")


def test_the_running_pythons_syntax_is_all_known():
    texts = [text for text, minor in CASES.items() if minor <= sys.version_info[1]]
    texts.append(Path(ast.__file__).read_text("utf-8"))
    assert all(is_known(node) for text in texts for node in ast.walk(ast.parse(text)))


def new_node(statement):
    statement.value = type("Pipe", (ast.Name,), {})(**vars(statement.value))


def new_field(statement):
    statement._fields, statement.is_constant = (*statement._fields, "is_constant"), 1


def new_place_for_a_star(statement):
    statement.value = ast.Starred(statement.value)


@pytest.mark.parametrize("change", [new_node, new_field, new_place_for_a_star])
def test_syntax_of_a_future_python_needs_that_python(monkeypatch, change):
    monkeypatch.setattr(syntax_level, "sys", SimpleNamespace(version_info=(3, 99)))
    text = "a = 1\nb = a"
    tree = ast.parse(text)
    assert oldest_python(text, tree).version == (3, 6)
    change(tree.body[1])
    assert oldest_python(text, tree) == ((3, 99), 2, "syntax that ojpack doesn't know")
