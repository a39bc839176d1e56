"""Write a line in one call, where `print` makes two for each item."""

import ast
import re

from ojpack.bundler.mapped_text import Edit
from ojpack.bundler.optimize.insertion import sys_name, with_prelude
from ojpack.bundler.optimize.observers import defines
from ojpack.bundler.optimize.program import Applied, Program, Skipped, counted
from ojpack.bundler.optimize.streams import require_plain_streams

_PRINT_ALL = """\
def {name}(*items, sep=" ", end="\\n"):
    # A faster print(), in pieces so that a long list needs little memory.
    start = 0
    while len(items) - start > 4096:
        {sys}.stdout.write(sep.join(map(str, items[start : start + 4096])) + sep)
        start += 4096
    {sys}.stdout.write(sep.join(map(str, items[start:])) + end)"""
_QUIET_BUILTINS = ("len", "abs", "int", "str", "repr", "round", "list", "input")
_QUIET_METHODS = ("format", "join", "split", "strip", "rstrip", "readline")


def replace_print(program: Program) -> Applied:
    calls = [
        call for call in program.builtin_calls("print") if _is_candidate(program, call)
    ]
    if not calls:
        raise Skipped("no plain `print` is repeated or prints a whole list")
    require_plain_streams(program)
    if not _may_join(program):
        calls = [c for c in calls if len(c.args) < 2 and not _spreads(c)]
        if not calls:
            raise Skipped(
                "turning an item into text may print, or raise a handled error"
            )
    sys, name = sys_name(program), program.new_name("print_all")
    edits = []
    for call in calls:
        if _spreads(call):
            edits.append(program.replace(call.func, name))
        else:
            edits.append(_as_write(program, call, sys))
    helper = _PRINT_ALL.format(name=name, sys=sys) if any(map(_spreads, calls)) else ""
    summary = f"replaced {counted(len(calls), 'call')} of `print`"
    return Applied(with_prelude(program.edited(edits), sys, helper), summary)


def _spreads(call: ast.Call) -> bool:
    return any(isinstance(argument, ast.Starred) for argument in call.args)


def _is_candidate(program: Program, call: ast.Call) -> bool:
    assert isinstance(call.func, ast.Name)
    has_plain_options = all(
        keyword.arg in ("sep", "end") and _text_of(keyword.value) is not None
        for keyword in call.keywords
    )
    if not has_plain_options or not program.is_editable(call):
        return False
    if _spreads(call):
        return True
    need_parentheses = (ast.Yield, ast.YieldFrom, ast.NamedExpr, ast.GeneratorExp)
    return (
        isinstance(program.parents[call], ast.Expr)
        and program.may_repeat(call.func)
        and not program.has_comment_between_arguments(call)
        and not any(isinstance(argument, need_parentheses) for argument in call.args)
    )


def _may_join(program: Program) -> bool:
    """`print` has written the earlier items when a later one is turned into text."""
    if defines(program, "__str__", "__repr__"):
        methods = [
            f
            for f in program.nodes(ast.FunctionDef)
            if f.name in ("__str__", "__repr__")
        ]
        others = [
            o
            for o in program.scopes.occurrences
            if o.name in ("__str__", "__repr__") and o.node not in methods
        ]
        if (
            others
            or not methods
            or any(_may_act(program, method) for method in methods)
        ):
            return False
    return not any(_survives_printing(program, node) for node in program.nodes(ast.Try))


def _survives_printing(program: Program, statement: ast.Try) -> bool:
    """Whether it may handle an item with no text, such as too long an integer."""
    caught = [
        ast.unparse(h.type) if h.type else "Exception" for h in statement.handlers
    ]
    if not any(re.search("Exception|ValueError|Unicode", text) for text in caught):
        return False
    calls = [n for s in statement.body for n in ast.walk(s) if isinstance(n, ast.Call)]
    return not all(
        program.is_builtin(call.func, *_QUIET_BUILTINS)
        or getattr(call.func, "attr", "") in _QUIET_METHODS
        for call in calls
    )


def _may_act(program: Program, node: ast.AST) -> bool:
    """Whether it holds more than arithmetic, lookups and formatting."""
    for inner in ast.walk(node):
        if isinstance(inner, ast.Call):
            is_method = getattr(inner.func, "attr", "") in _QUIET_METHODS
            if not is_method and not program.is_builtin(inner.func, *_QUIET_BUILTINS):
                return True
        elif isinstance(inner, ast.stmt) and not isinstance(
            inner, ast.Return | ast.FunctionDef
        ):
            return True
    return False


def _text_of(node: ast.AST) -> str | None:
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
    return node.value if is_text else None  # type: ignore[attr-defined]


def _as_write(program: Program, call: ast.Call, sys: str) -> Edit:
    options = {keyword.arg: _text_of(keyword.value) or "" for keyword in call.keywords}
    sep, end = options.get("sep", " "), options.get("end", "\n")
    texts = [_text_of(argument) for argument in call.args]
    items = [program.positions.source(a) for a, t in zip(call.args, texts) if t is None]
    if not items:
        line = repr(sep.join(text or "" for text in texts) + end)
    elif all(isinstance(a, ast.Name | ast.Constant) for a in call.args[1:]):
        layout = _layout(texts, sep, end, "%s", "%")
        line = f"{layout!r} % ({', '.join(items)}{',' if len(items) == 1 else ''})"
    else:
        # From Python 3.11, `%` formats an item before it evaluates the next.
        line = f"{_layout(texts, sep, end, '{!s}', '{}')!r}.format({', '.join(items)})"
    return program.replace(call, f"{sys}.stdout.write({line})")


def _layout(
    texts: list[str | None], sep: str, end: str, slot: str, special: str
) -> str:
    doubled = {ord(character): character * 2 for character in special}
    pieces = [slot if text is None else text.translate(doubled) for text in texts]
    return sep.translate(doubled).join(pieces) + end.translate(doubled)
