"""What an operation needs from the runtime, where its C++ doesn't show the types."""

import ast
from collections.abc import Mapping

from ojpack.analysis.values.types import BYTES, INT, STR, Container, Tuple, members
from ojpack.cpp.code.values import Form, Value
from ojpack.cpp.layout.kinds import kind_of
from ojpack.cpp.library.matching import Fit, Key, is_variable
from ojpack.cpp.lowering.state.body import Body

# These do the same to a str whether they count its characters or its bytes.
_BYTEWISE = frozenset(
    """add contains eq exists ge gt iadd int isdir isfile join le lstrip lt mul ne
    rstrip split split_ints strip""".split()
)


def note_row(
    body: Body, name: str, fit: Fit, arguments: Mapping[Key, Value], node: ast.AST
) -> None:
    operations = body.program.traits.operations
    module, _, word = name.rpartition(".")
    is_statement = isinstance(body.index.parents.get(node), ast.Expr)
    if word not in _BYTEWISE and not (word == "write" and is_statement):
        _note_texts(body, fit, arguments)
    elif _loops_over_text(fit, arguments):
        body.program.traits.note_use(STR)
    if word.endswith("strip") and 1 in arguments:
        unwanted = arguments[1].constant
        if not (isinstance(unwanted, str) and unwanted.isascii()):
            operations.add("strips:unicode")
    if module == "operator" and word in ("add", "iadd"):
        operations.add(f"{word}:{kind_of(arguments[0].type)}")
    if name == "itertools.accumulate" and fit.result == Container("iterator", (STR,)):
        operations.add("add:str")
    if module == "operator" and fit.result == INT and len(arguments) == 2:
        note_arithmetic(body, word, *arguments.values())


def note_arithmetic(body: Body, name: str, left: Value, right: Value) -> None:
    """`x % MOD` and `2 * x` need only the algorithms for one short operand."""
    if right.form != Form.SMALL:
        if name in ("mod", "floordiv"):
            body.program.traits.operations.add("long:%")
        elif name == "mul" and left.form != Form.SMALL:
            body.program.traits.operations.add("long:*")


def _loops_over_text(fit: Fit, arguments: Mapping[Key, Value]) -> bool:
    """`"-".join(word)` takes the characters of `word` one by one."""
    return any(
        member in (STR, BYTES)
        for parameter, (keys, _) in fit.taken.items()
        if kind_of(parameter.pattern) == "Iterable"
        for key in keys
        for member in members(arguments[key].type)
    )


def _note_texts(body: Body, fit: Fit, arguments: Mapping[Key, Value]) -> None:
    """A row can't look into a str that it knows only as a `T`, as in `list[T]`."""
    for parameter, (keys, _) in fit.taken.items():
        body.program.traits.note_use(parameter.pattern)
        for key in keys if not is_variable(parameter.pattern) else ():
            for member in members(arguments[key].type):
                if not isinstance(member, Container | Tuple):
                    body.program.traits.note_use(member)
