"""ojlib's `run_recursive`, whose generators become plain recursion."""

import ast

from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import parsed, remove, replace


def drop_run_recursive(index: Index) -> None:
    """Under `run_recursive`, `yield f(x)` is a recursive call."""
    for driver in index.nodes(ast.FunctionDef):
        if driver.name == "run_recursive" and {"send", "throw"} <= _attributes(driver):
            starts = [index.call_of(name) for name in index.defined[driver].reads]
            if all(call and len(call.args) == 1 for call in starts):
                _call_directly(index, driver, [call for call in starts if call])


def _call_directly(
    index: Index, driver: ast.FunctionDef, starts: list[ast.Call]
) -> None:
    caches = [n for n in index.nodes(ast.FunctionDef) if n.name == "cache_recursive"]
    # Each node that runs a call, with that call. The list grows as it is walked.
    steps: list[tuple[ast.expr, ast.expr | None]] = [(s, s.args[0]) for s in starts]
    functions: list[ast.FunctionDef] = []
    for _, call in steps:
        name = _name_of(call.func) if isinstance(call, ast.Call) else None
        named = [n for n in index.nodes(ast.FunctionDef) if n.name == name]
        if not named:
            return
        for function in (each for each in named if each not in functions):
            yields = index.nodes(ast.Yield, ast.YieldFrom)
            own = [node for node in yields if index.definition(node) is function]
            if not own or any(isinstance(node, ast.YieldFrom) for node in own):
                return
            functions.append(function)
            steps += [(node, node.value) for node in own if isinstance(node, ast.Yield)]
    # Any other use of such a function would get a generator, and not its result.
    names = {function.name for function in functions}
    callees = {call.func for _, call in steps if isinstance(call, ast.Call)}
    mentions = [n for n in index.nodes(ast.Name, ast.Attribute) if _name_of(n) in names]
    marks = [mark for function in functions for mark in function.decorator_list]
    cached = [name for cache in caches for name in index.defined[cache].reads]
    if not callees.issuperset(mentions) or set(marks) != set(cached):
        return
    # An inner step goes first, while the index still knows its parent.
    for node, call in sorted(steps, key=lambda s: -len(list(index.ancestors(s[0])))):
        assert call is not None
        replace(index, node, call)
    for cache in caches:
        replace(
            index,
            cache,
            parsed("from functools import cache as cache_recursive", cache),
        )
    remove(index, driver)


def _name_of(node: ast.AST) -> str | None:
    match node:
        case ast.Name(name) | ast.Attribute(_, name):
            return name
    return None


def _attributes(node: ast.AST) -> set[str]:
    return {each.attr for each in ast.walk(node) if isinstance(each, ast.Attribute)}
