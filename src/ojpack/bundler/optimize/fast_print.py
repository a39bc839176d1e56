"""Write a line in one call, where `print` makes two for each item."""

import ast
import re

from ojpack.bundler.optimize.insertion import sys_name, with_prelude
from ojpack.bundler.optimize.observers import defines
from ojpack.bundler.optimize.program import Applied, Program, Skipped, counted
from ojpack.bundler.optimize.streams import require_plain_streams
from ojpack.bundler.syntax.mapped_text import Edit

_PRINT_ALL = """\
def {name}(items, sep=" ", end="\\n"):
    # A faster print(*items), in pieces so that a long list needs little memory.
    items = tuple(items)
    if len(items) > 4096:
        last = (len(items) - 1) // 4096 * 4096
        for start in range(0, last, 4096):
            {sys}.stdout.write(sep.join(map(str, items[start : start + 4096])) + sep)
        items = items[last:]
    {sys}.stdout.write(sep.join(map(str, items)) + end)"""
_HELPERS_BUILTINS = ("tuple", "len", "range", "map", "str")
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
            edits.append(_as_helper_call(program, call, name))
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
    need_parentheses = (ast.Yield, ast.YieldFrom, ast.NamedExpr, ast.GeneratorExp)
    if (
        not has_plain_options
        or not program.is_editable(call)
        or program.has_comment_between_arguments(call)
        or any(isinstance(argument, need_parentheses) for argument in call.args)
    ):
        return False
    if _spreads(call):
        return not any(map(program.may_hide_builtin, _HELPERS_BUILTINS))
    return isinstance(program.parents[call], ast.Expr) and program.may_repeat(call.func)


def _as_helper_call(program: Program, call: ast.Call, name: str) -> Edit:
    items = [program.positions.source(argument) for argument in call.args]
    whole = items[0][1:] if len(items) == 1 else f"[{', '.join(items)}]"
    options = map(program.positions.source, call.keywords)
    return program.replace(call, f"{name}({', '.join([whole, *options])})")


def _may_join(program: Program) -> bool:
    """`print` has written the earlier items when a later one is turned into text."""
    names = ("__str__", "__repr__")
    if defines(program, *names):
        methods = [o.node for o in program.scopes.occurrences if o.name in names]
        if not methods or not all(_is_quiet_method(program, m) for m in methods):
            return False
    return not any(_survives_printing(program, node) for node in program.nodes(ast.Try))


def _survives_printing(program: Program, statement: ast.Try) -> bool:
    """Whether it may handle an item with no text, such as too long an integer."""
    caught = [
        ast.unparse(h.type) if h.type else "Exception" for h in statement.handlers
    ]
    if not any(re.search("Exception|ValueError|Unicode", text) for text in caught):
        return False
    return not all(_calls_quietly(program, inner) for inner in statement.body)


def _is_quiet_method(program: Program, method: ast.AST) -> bool:
    match method:
        case ast.FunctionDef(
            body=[ast.Return()] | [ast.Expr(ast.Constant()), ast.Return()]
        ):
            return _calls_quietly(program, method)
    return False


def _calls_quietly(program: Program, node: ast.AST) -> bool:
    return all(
        program.is_builtin(call.func, *_QUIET_BUILTINS)
        or getattr(call.func, "attr", "") in _QUIET_METHODS
        for call in ast.walk(node)
        if isinstance(call, ast.Call)
    )


def _text_of(node: ast.AST) -> str | None:
    value = node.value if isinstance(node, ast.Constant) else None
    return value if isinstance(value, str) else None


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
