"""A loop that searches a long list, or shifts all of it, in every round."""

import ast
from collections.abc import Iterator

from ojpack.bundler.lint.code import Code, Traps, quoted
from ojpack.bundler.lint.flow import values as v
from ojpack.bundler.lint.flow.loops import long_loops

_SHIFTS = "moves every item, so the loop takes quadratic time; use a `deque` and"
_SEARCHES = "reads the whole list, so the loop takes quadratic time; keep a set"


def quadratic_list(code: Code) -> Traps:
    for node, owner, advice in _linear_steps(code):
        value = code.flow.value(owner)
        is_long = any(found.is_long for found in v.containers(value, "list"))
        if not isinstance(node, ast.Compare):  # only a list shifts
            is_long = (is_long or value == v.UNKNOWN) and not _is_window(code, node)
        if is_long and not code.is_cured(node) and _is_repeated(code, node, owner):
            yield node, f"{quoted(node)} {advice}"


def _linear_steps(code: Code) -> Iterator[tuple[ast.expr | ast.stmt, ast.expr, str]]:
    for call in code.nodes(ast.Call):
        match call:
            case ast.Call(ast.Attribute(owner, "pop"), [ast.Constant(0)]):
                yield call, owner, f"{_SHIFTS} `popleft()`"
            case ast.Call(ast.Attribute(owner, "insert"), [ast.Constant(0), _]):
                yield call, owner, f"{_SHIFTS} `appendleft()`"
    for statement in code.nodes(ast.Delete):
        match statement.targets:
            case [ast.Subscript(owner, ast.Constant(0))]:
                yield statement, owner, f"{_SHIFTS} `popleft()`"
    for test in code.nodes(ast.Compare):
        match test:
            case ast.Compare(
                item,
                [ast.In() | ast.NotIn()],
                [ast.Name() | ast.Attribute() | ast.Subscript(_, ast.Slice()) as owner],
            ):
                # A list of distinct letters or digits stays short.
                few = v.CHARACTER | v.NEWLINE
                if not v.items(code.flow.value(owner)) <= few:
                    if not code.flow.value(item) <= few:
                        yield test, owner, _SEARCHES


def _is_window(code: Code, node: ast.AST) -> bool:
    """Whether it keeps a list short, under `if len(window) > 3`."""
    match code.index.parents[code.index.statement(node)]:
        case ast.If(ast.Compare(ast.Call(ast.Name("len")), _, [limit])):
            return 1 < (code.constants.number(limit) or 0) < v.LARGE
    return False


def _is_repeated(code: Code, node: ast.AST, owner: ast.AST, depth: int = 3) -> bool:
    """Whether a long loop runs `node` again and again on the same list `owner`."""
    bindings = code.bindings
    while isinstance(owner, ast.Subscript):
        owner = owner.value
    writes = bindings.reaching(owner) if isinstance(owner, ast.Name) else []
    made = [write.node for write in writes if write.action == "bind"]
    for loop in long_loops(code.flow, node):
        if not made or not all(bindings.holds(loop, target) for target in made):
            return not _leaves(code, node, loop)
    function = bindings.function_around(node)
    if function is None or depth == 0:
        return False
    if made and all(bindings.holds(function, target) for target in made):
        passed = (bindings.passed_to(arg) for arg in made if isinstance(arg, ast.arg))
        return any(_is_repeated(code, a, a, depth - 1) for each in passed for a in each)
    calls = bindings.callers[function]
    return any(_is_repeated(code, call, owner, depth - 1) for call in calls)


def _leaves(code: Code, node: ast.AST, loop: ast.AST) -> bool:
    """Whether the loop ends in the round that runs `node`."""
    statement = code.index.statement(node)
    parent = code.index.parents[statement]
    body = getattr(parent, "body", [])
    return (
        isinstance(parent, ast.If)
        and statement in body
        and isinstance(body[-1], ast.Break | ast.Return)
        and code.index.loops(statement)[:1] == [loop]
    )
