"""Unwraps the top-level `if` statements whose outcome is the same on every judge."""

import ast
import operator
from collections.abc import Callable, Iterator
from typing import Any

from ojpack.bundler.analysis.import_sites import import_sites
from ojpack.bundler.analysis.module import Module
from ojpack.bundler.analysis.standard_library import STANDARD_MODULES
from ojpack.bundler.load.statement_edits import last_line, unwrap
from ojpack.bundler.syntax.mapped_text import Edit

_COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda left, right: left in right,
    ast.NotIn: lambda left, right: left not in right,
}
_MINORS = range(6, 40)


def fold_branches(module: Module) -> Module:
    """Also gives each top-level statement lines of its own."""
    while True:
        folded = module.edited(_split_lines(module))
        folded = folded.edited(_unwrap_decided(folded))
        if folded is module:
            return module
        module = folded


def _split_lines(module: Module) -> Iterator[Edit]:
    body, positions = module.tree.body, module.positions
    for left, right in zip(body, body[1:]):
        if right.col_offset > 0 and right.lineno <= last_line(left) + 1:
            yield Edit(positions.end(left), positions.start(right), "\n")


def _unwrap_decided(module: Module) -> Iterator[Edit]:
    for statement in module.tree.body:
        if isinstance(statement, ast.If):
            outcome = _outcome(module, statement.test)
            if outcome is not None and _is_worth_it(module, statement, outcome):
                taken = statement.body if outcome else statement.orelse
                yield from unwrap(module, statement, taken)


def _is_worth_it(module: Module, statement: ast.If, outcome: bool) -> bool:
    """The solution keeps its own `if`, unless that hides imports."""
    return not module.is_solution or any(
        statement.lineno <= site.node.lineno <= last_line(statement)
        and (site.top not in STANDARD_MODULES or not outcome)
        for site in import_sites(module)
    )


def _outcome(module: Module, test: ast.expr) -> bool | None:
    match test:
        case ast.UnaryOp(ast.Not(), operand):
            inner = _outcome(module, operand)
            return None if inner is None else not inner
        case ast.BoolOp(ast.And(), [first, *_]) if _outcome(module, first) is False:
            return False
        case ast.Constant(value):
            return bool(value)
        case ast.Compare(left, [comparison], [right]):
            try:
                compare = _COMPARISONS[type(comparison)]
                outcomes = {
                    compare(_value(module, left, minor), _value(module, right, minor))
                    for minor in _MINORS
                }
            except (LookupError, TypeError, ValueError):
                return None
            return outcomes.pop() if len(outcomes) == 1 else None
    return False if _is_type_checking(module, test) else None


def _is_type_checking(module: Module, test: ast.expr) -> bool:
    name = module.qualified(test)
    if name in ("typing.TYPE_CHECKING", "typing_extensions.TYPE_CHECKING"):
        return True
    if not (isinstance(test, ast.Name) and test.id in ("TYPE_CHECKING", "MYPY")):
        return False
    match [binding.statement for binding in module.global_bindings(test.id)]:
        case [ast.Assign([ast.Name()], ast.Constant(False))]:
            return True
    return name == "builtins.TYPE_CHECKING" and any(
        site.target == "typing" and site.attribute == "*"
        for site in import_sites(module)
    )


def _value(module: Module, node: ast.expr, minor: int) -> Any:
    """A comparison's operand on Python 3.`minor`. Raises ValueError if unknown."""
    known = {
        "builtins.__name__": module.name,
        "sys.version_info": (3, minor, _AnyPatch()),
        "sys.version_info.major": 3,
        "sys.version_info.minor": minor,
        "sys.hexversion": 0x03000000 | minor << 16 | 0xF0,
    }
    if (name := module.qualified(node)) in known:
        return known[name]
    match node:
        case ast.Subscript(value, ast.Constant(int(index))):
            return _value(module, value, minor)[index]
        case ast.Subscript(value, ast.Slice(None, ast.Constant(int(stop)), None)):
            return _value(module, value, minor)[:stop]
    return ast.literal_eval(node)


class _AnyPatch:
    """A patch level, which decides no comparison."""

    def __eq__(self, other: object) -> bool:
        raise ValueError
