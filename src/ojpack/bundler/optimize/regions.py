"""The stretches of top-level code that are worth moving into a function."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from ojpack.bundler.analysis.scopes import Occurrence
from ojpack.bundler.optimize.bound_names import is_main_guard
from ojpack.bundler.optimize.closure_cells import runs_at_once
from ojpack.bundler.optimize.insertion import starts_line
from ojpack.bundler.optimize.observers import examines_errors, mentions
from ojpack.bundler.optimize.program import LOOPS, Program

_DEFINITIONS = (
    ast.FunctionDef,
    ast.AsyncFunctionDef,
    ast.ClassDef,
    ast.Import,
    ast.ImportFrom,
)


class Region(NamedTuple):
    statements: list[ast.stmt]
    # Every mention of a global in them.
    mentions: list[Occurrence]
    path: str | None


class _Unit(NamedTuple):
    """Top-level statements that share a line, or just one."""

    statements: list[ast.stmt]
    mentions: list[Occurrence]
    has_loop: bool
    is_movable: bool
    path: str | None


def find_regions(program: Program) -> Iterator[Region]:
    groups = groupby(_units(program), lambda unit: (unit.is_movable, unit.path))
    for (is_movable, path), group in groups:
        units = list(group)
        if is_movable and any(unit.has_loop for unit in units):
            units = _trimmed(program, units)
            statements = [statement for unit in units for statement in unit.statements]
            yield Region(statements, [o for unit in units for o in unit.mentions], path)


def _units(program: Program) -> Iterator[_Unit]:
    top_level: dict[Any, ast.stmt] = {}
    for node, parent in program.parents.items():
        top_level[node] = top_level.get(parent, node)
    found_in = defaultdict(list)
    for found in program.scopes.occurrences:
        if found.is_global or found.may_read_global:
            found_in[top_level[found.statement]].append(found)
    loops = {top_level[n] for n in program.nodes(*LOOPS) if program.is_top_level(n)}
    fixed = {top_level[node] for node in _immovable(program)}
    lines: list[list[ast.stmt]] = []
    for statement in program.tree.body:
        if not lines or starts_line(program, statement):
            lines.append([])
        lines[-1].append(statement)
    path = None
    for line in lines:
        origin = program.source.origins[line[0].lineno - 1]
        path = origin.path if origin else path
        mentioned = [found for statement in line for found in found_in[statement]]
        yield _Unit(
            line, mentioned, not loops.isdisjoint(line), fixed.isdisjoint(line), path
        )


def _immovable(program: Program) -> Iterator[ast.AST]:
    """What doesn't compile in a function, or means something else there."""
    for node in program.nodes(ast.ImportFrom):
        if node.module == "__future__" or node.names[0].name == "*":
            yield node
    yield from filter(
        needs_its_annotation, filter(program.is_top_level, program.nodes(ast.AnnAssign))
    )
    # In a function, PyPy's `del` of an unbound global raises KeyError.
    for node in filter(program.is_top_level, program.nodes(ast.Delete)):
        is_handled = any(
            isinstance(p, ast.Try | ast.With) for p, _ in program.ancestors(node)
        )
        if is_handled and not all(isinstance(t, ast.Subscript) for t in node.targets):
            yield node
    # These would be named `main.<locals>.<lambda>`, unlike a `def` declared global.
    if _sees_qualified_names(program):
        for node in program.nodes(ast.Lambda, ast.GeneratorExp):
            if program.is_top_level(node) and not runs_at_once(program, node):
                yield node


def needs_its_annotation(node: ast.AnnAssign) -> bool:
    """A function doesn't evaluate its variables' annotations, and this one acts."""
    return any(
        isinstance(n, ast.Call | ast.NamedExpr) for n in ast.walk(node.annotation)
    )


def _sees_qualified_names(program: Program) -> bool:
    texts = (n.value for n in program.nodes(ast.Constant) if isinstance(n.value, str))
    marks = ("<lambda>", "<locals>", "<genexpr>", "<function", " at 0x")
    return (
        mentions(program, {"__qualname__", "repr"})
        or examines_errors(program, "TypeError", "AttributeError")
        or any(text == " at " or any(m in text for m in marks) for text in texts)
    )


def _trimmed(program: Program, units: list[_Unit]) -> list[_Unit]:
    """Leave the definitions above the loops, and below them, where they are."""

    def variables(unit: _Unit) -> set[str]:
        return {found.name for found in unit.mentions if found.scope.kind == "module"}

    loops = [index for index, unit in enumerate(units) if unit.has_loop]
    changing = {
        found.name
        for index in loops
        for found in units[index].mentions
        if found.action != "read" and program.loop_depth(found.node)
    }
    needed = [i for i, u in enumerate(units) if u.has_loop or variables(u) & changing]
    start, stop = needed[0], needed[-1] + 1
    is_guard = is_main_guard(units[start].statements[0])
    while start and not is_guard and not _is_preamble(units[start - 1].statements[0]):
        start -= 1
    while stop < len(units) and not _is_preamble(units[stop].statements[0]):
        stop += 1
    return units[start:stop]


def _is_preamble(statement: ast.stmt) -> bool:
    is_text = isinstance(statement, ast.Expr) and isinstance(
        statement.value, ast.Constant
    )
    return is_text or isinstance(statement, _DEFINITIONS)
