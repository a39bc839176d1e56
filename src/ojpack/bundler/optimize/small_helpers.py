"""Write the body of a one-expression function in place of its calls."""

import ast
from functools import partial
from typing import Any

from ojpack.bundler.analysis.scopes import Occurrence
from ojpack.bundler.optimize.expansion import Expansion, expand_calls
from ojpack.bundler.optimize.program import (
    Applied,
    Program,
    Skipped,
    is_literal,
    listed,
)
from ojpack.bundler.syntax.mapped_text import Edit, MappedText

_LONGEST_BODY = 160
# What opens a scope, binds, pauses or shows its own text can't be moved.
_MOVABLE = (ast.Name, ast.Constant, ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare)
_MOVABLE_TOO = (
    ast.IfExp,
    ast.Subscript,
    ast.Slice,
    ast.Attribute,
    ast.Call,
    ast.Starred,
    ast.Tuple,
    ast.List,
)


def inline_small_helpers(program: Program) -> Applied:
    program, expanded = expand_calls(program, _expansions)
    if not expanded:
        raise Skipped("no repeated call of a one-expression function can be rewritten")
    return Applied(program, f"inlined {listed(expanded)}")


def _expansions(program: Program) -> list[Expansion]:
    expansions = []
    for call in program.nodes(ast.Call):
        if isinstance(call.func, ast.Name) and call.func in program.bound_reads:
            site = program.scopes.names[call.func]
            function = _function_of(program, site)
            body = function and _only_expression(program, function)
            if body and _fits(program, call, site, function, body):
                write = partial(_substituted, program, function, body)
                expansions.append(Expansion(call, write, runs_code=True))
    return expansions


def _function_of(program: Program, found: Occurrence) -> Any:
    binding = program.only_binding(found)
    match binding and binding.statement:
        case ast.FunctionDef(decorator_list=[]) as function if (
            binding and binding.node is function
        ):
            return function
        case ast.Assign([ast.Name()], ast.Lambda() as function):
            return function
    return None


def _only_expression(program: Program, function: Any) -> Any:
    match function.body:
        case [ast.Return(body)] | [ast.Expr(ast.Constant()), ast.Return(body)] if body:
            pass
        case ast.expr() as body:
            pass
        case _:
            return None
    signature = function.args
    if signature.vararg or signature.kwarg or signature.kwonlyargs:
        return None
    text = program.positions.source(body)
    if len(text) > _LONGEST_BODY or "__" in text or "super" in text:
        return None
    parts = [node for node in ast.walk(body) if isinstance(node, ast.expr)]
    for node in parts:
        if isinstance(node, ast.Name) and _leads_back(program, node, function, set()):
            return None
    return body if all(isinstance(n, _MOVABLE + _MOVABLE_TOO) for n in parts) else None


def _leads_back(program: Program, name: ast.Name, goal: Any, seen: set[Any]) -> bool:
    function = _function_of(program, program.scopes.names[name])
    if function is None or function in seen:
        return False
    seen.add(function)
    names = (node for node in ast.walk(function) if isinstance(node, ast.Name))
    return function is goal or any(_leads_back(program, n, goal, seen) for n in names)


def _parameters(function: Any) -> list[str]:
    return [p.arg for p in (*function.args.posonlyargs, *function.args.args)]


def _fits(
    program: Program, call: ast.Call, site: Occurrence, function: Any, body: ast.expr
) -> bool:
    """Whether the body means the same at this call."""
    parameters = _parameters(function)
    if len(call.args) != len(parameters) or site.scope.kind == "class":
        return False
    # The compiler might fold two such calls into one shared object.
    if call.args and all(map(is_literal, call.args)):
        return False
    arguments = dict(zip(parameters, call.args))
    for node in ast.walk(body):
        if not isinstance(node, ast.Name):
            continue
        found = program.scopes.names[node]
        if found.owner.node is not function:
            # Read from its own function, an unbound variable raises another error.
            is_safe = found.is_global or program.has_value(node)
            if not is_safe or site.scope.owner_of(node.id) is not found.owner:
                return False
        elif is_literal(arguments[node.id]) and not _takes_literal(program, node):
            return False
    return True


def _takes_literal(program: Program, node: ast.Name) -> bool:
    """`1.real` doesn't parse, and compilers warn about `1[i]` and `x is 1`."""
    parent = program.parents[node]
    if isinstance(parent, ast.Compare):
        return not any(isinstance(op, ast.Is | ast.IsNot) for op in parent.ops)
    is_owner = (
        isinstance(parent, ast.Attribute | ast.Subscript) and parent.value is node
    )
    return not is_owner and getattr(parent, "func", None) is not node


def _substituted(
    program: Program, function: Any, body: Any, arguments: list[str]
) -> str:
    positions = program.positions
    offset = positions.start(body)
    given = dict(zip(_parameters(function), arguments))
    edits = []
    for node in ast.walk(body):
        if isinstance(node, ast.Name) and node.id in given:
            text = given[node.id]
            text = f"({text})" if text.startswith("-") else text
            edits.append(
                Edit(positions.start(node) - offset, positions.end(node) - offset, text)
            )
    text = MappedText.generated(positions.source(body)).edited(edits).text
    return f"({text})" if isinstance(body, ast.Tuple) else text
