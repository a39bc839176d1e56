"""Errors that a `try` waits for, as in `try: d[key] += 1` with `except KeyError`.

A C++ exception costs several times as much as PyPy's. So the C++ asks first
whether such an operation would fail, and then jumps to the handler.
"""

import ast
from collections.abc import Callable, Sequence

from ojpack.analysis.names.index import COMPREHENSIONS
from ojpack.analysis.values.types import Recursive
from ojpack.cpp.code.values import Effect, Value, negated
from ojpack.cpp.layout.kinds import kind_of
from ojpack.cpp.layout.traits import may_run_methods
from ojpack.cpp.lowering.state.body import Body

# For each kind of the first argument: the error, and the row that foresees success.
_BY_INDEX = dict.fromkeys(
    ["list", "tuple", "deque", "str"], ("IndexError", "ojpack.has_index")
)
_BY_KEY = dict.fromkeys(["dict", "OrderedDict"], ("KeyError", "operator.contains"))
_BY_ITEM = dict.fromkeys(["list", "deque", "str"], ("ValueError", "operator.contains"))
_BY_SIZE = dict.fromkeys(["list", "deque"], ("IndexError", "builtins.bool"))
# By the operation's name and its count of arguments.
_FORESIGHT = {
    ("getitem", 2): _BY_INDEX | _BY_KEY,
    ("setitem", 3): _BY_INDEX,
    ("delitem", 2): _BY_INDEX | _BY_KEY,
    ("pop", 2): _BY_INDEX | _BY_KEY,
    ("remove", 2): _BY_ITEM | {"set": ("KeyError", "operator.contains")},
    ("index", 2): _BY_ITEM,
    ("pop", 1): _BY_SIZE,
    ("popleft", 1): _BY_SIZE,
    ("heappop", 1): _BY_SIZE,
    ("int", 1): {"str": ("ValueError", "ojpack.may_be_int")},
}
ERRORS = {error for kinds in _FORESIGHT.values() for error, _ in kinds.values()}
# A jump can't leave the C++ of these, or would skip another handler or a `finally`.
_BARRIERS = (ast.Lambda, ast.FunctionDef, ast.With, ast.Try, *COMPREHENSIONS)


def jump_if_failing(
    body: Body,
    name: str,
    arguments: Sequence[Value],
    node: ast.AST,
    by_row: Callable[..., Value],
) -> list[Value]:
    """Gives the arguments in a form that the operation can evaluate again."""
    word = name.rpartition(".")[2]
    foresight = _FORESIGHT.get((word, len(arguments)), {})
    if not (foresight and _is_written_out(node, word)):
        return list(arguments)
    first = arguments[0].type
    kind = kind_of(first.container if isinstance(first, Recursive) else first)
    error, test = foresight.get(kind or "", ("", ""))
    label = handler_label(body, node, error)
    if not label or any(may_run_methods(each.type) for each in arguments[:2]):
        return list(arguments)
    held = list(map(body.repeatable, arguments))
    fails = negated(by_row(body, test, node, *held[:2]))
    body.emit(f"if ({fails.text}) goto {label};", fails.effects | Effect.RAISES)
    return held


def _is_written_out(node: ast.AST, word: str) -> bool:
    """False for `map(int, words)`, whose `int` runs later, in a C++ lambda."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name == word
    return isinstance(node, ast.Subscript) and word.endswith("item")


def handler_label(body: Body, node: ast.AST, error: str) -> str | None:
    """Where to jump in place of raising `error` at `node`, if anywhere."""
    parent = body.index.parents.get(node)
    while parent and not isinstance(parent, _BARRIERS):
        parent = body.index.parents.get(parent)
    return body.handler_labels.get((parent, error)) if parent else None
