"""Keep a loop's variables out of closure cells.

One comprehension that reads a variable makes every use of it in the function go
through a cell. So the comprehension gets a copy.
"""

import ast
from collections import defaultdict
from typing import Any

from ojpack.bundler.analysis.scopes import Occurrence
from ojpack.bundler.optimize.insertion import before, can_prepare
from ojpack.bundler.optimize.observers import has_finalisers
from ojpack.bundler.optimize.program import Applied, Program, Skipped, listed

_CONSUMERS = (
    "sum",
    "min",
    "max",
    "any",
    "all",
    "sorted",
    "list",
    "tuple",
    "set",
    "dict",
)


def copy_captured_variables(program: Program) -> Applied:
    if has_finalisers(program):
        raise Skipped("a copy would put off a finaliser")
    edits, names = [], []
    copies: dict[ast.stmt, dict[str, str]] = defaultdict(dict)
    for (owner, name), uses in list(program.uses.items()):
        captures = [found for found in uses if found.scope is not owner]
        if (
            owner.kind != "function"
            or not captures
            or not all(_takes_copy(program, c) for c in captures)
        ):
            continue
        depth = max(program.loop_depth(found.statement) for found in captures)
        own = (found for found in uses if found.scope is owner)
        if any(program.loop_depth(found.node) > depth for found in own):
            copy = program.new_name(f"{name}_copy")
            names.append(name)
            for found in captures:
                copies[found.statement][copy] = found.node.id
                edits.append(program.replace(found.node, copy))
    if not edits:
        raise Skipped("no loop uses a variable that only comprehensions capture")
    for statement, pairs in copies.items():
        line = f"{', '.join(pairs)} = {', '.join(pairs.values())}"
        edits.append(before(program, statement, [line]))
    return Applied(program.edited(edits), f"kept {listed(names)} out of cells")


def _takes_copy(program: Program, found: Occurrence) -> bool:
    scopes = list(found.scope.chain())
    return (
        found.action == "read"
        and not isinstance(found.owner.node, ast.Lambda)
        and all(
            runs_at_once(program, s.node) for s in scopes[: scopes.index(found.owner)]
        )
        and program.has_value(found.node)
        and program.is_editable(found.node)
        and can_prepare(program, found.node)
    )


def runs_at_once(program: Program, node: Any) -> bool:
    """Whether a nested scope's code is done when its statement is."""
    parent = program.parents[node]
    match node, parent:
        case ast.ListComp() | ast.SetComp() | ast.DictComp(), _:
            return True
        case ast.GeneratorExp(), ast.Call(ast.Attribute(ast.Constant(), "join")):
            return True
        case ast.GeneratorExp(), ast.Call(function, [only]):
            return only is node and program.is_builtin(function, *_CONSUMERS)
        case ast.Lambda(), ast.keyword("key"):
            call = program.parents[parent]
            return isinstance(call, ast.Call) and program.is_builtin(
                call.func, "sorted", "min", "max"
            )
    return False
