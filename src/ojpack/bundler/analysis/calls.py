"""Who surely calls whom, and which functions recurse."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeVar

from ojpack.bundler.analysis.index import Index
from ojpack.bundler.analysis.values.facts import ValueFacts
from ojpack.bundler.analysis.values.heap import Method

Key = TypeVar("Key")


class Site(NamedTuple):
    call: ast.Call
    caller: ast.FunctionDef
    # Several for a method that several classes define.
    callees: tuple[ast.FunctionDef, ...]
    # Whether the receiver of a method may also be None, or any other object.
    may_miss: bool = False


class Cycle(NamedTuple):
    """Functions that all lead to each other, and the calls between them."""

    functions: list[ast.FunctionDef]
    sites: list[Site]


def function_named(index: Index, node: ast.AST) -> ast.FunctionDef | None:
    """The one `def` that binds this name. It may have decorators."""
    binding = isinstance(node, ast.Name) and index.only_binding(index.symbol(node))
    return (
        binding.node if binding and isinstance(binding.node, ast.FunctionDef) else None
    )


def may_recurse(index: Index) -> bool:
    """A quick test by spelling, before any values are worked out."""
    named: dict[str, set[str]] = defaultdict(set)
    for call in index.nodes(ast.Call):
        caller = index.definition(call)
        if isinstance(caller, ast.FunctionDef):
            parts = (vars(part) for part in (call.func, *call.args[:1]))
            named[caller.name] |= {p.get("id") or p.get("attr", "") for p in parts}
    return any(name in reachable(name, named) for name in list(named))


def cycles(index: Index, values: ValueFacts) -> list[Cycle]:
    sites = list(_sites(index, values))
    graph: dict[ast.FunctionDef, set[ast.FunctionDef]] = defaultdict(set)
    for site in sites:
        graph[site.caller].update(site.callees)
    reached = {function: reachable(function, graph) for function in graph}
    found: list[Cycle] = []
    for function in graph:
        members = [
            f for f in graph if f in reached[function] and function in reached[f]
        ]
        if members and members[0] is function:
            inside = (site for site in sites if site.caller in members)
            found.append(
                Cycle(members, [s for s in inside if set(s.callees) & set(members)])
            )
    return found


def reachable(start: Key, graph: Mapping[Key, set[Key]]) -> set[Key]:
    """By one edge or more, so it holds `start` only if that is on a cycle."""
    found: set[Key] = set()
    pending = [start]
    while pending:
        new = graph.get(pending.pop(), set()) - found
        found |= new
        pending += new
    return found


def _sites(index: Index, values: ValueFacts) -> Iterator[Site]:
    for call in index.nodes(ast.Call):
        caller = index.definition(call)
        if not isinstance(caller, ast.FunctionDef):
            continue
        if callee := function_named(index, call.func):
            yield Site(call, caller, (callee,))
        elif isinstance(call.func, ast.Attribute) and not values.may_be_reassigned(
            call.func.attr
        ):
            methods = _methods(index, values, call)
            is_sure = values.is_surely(call.func.value, "instance") and all(
                isinstance(value, Method) for value in values.of(call.func)
            )
            if methods and "class" not in values.kinds(call.func.value):
                yield Site(call, caller, methods, not is_sure)


def _methods(
    index: Index, values: ValueFacts, call: ast.Call
) -> tuple[ast.FunctionDef, ...]:
    """Every class's method of that name, if the call may reach one of them."""
    assert isinstance(call.func, ast.Attribute)
    if not any(values.callees(call)):
        return ()
    name = call.func.attr
    scopes = (index.scopes.opened_by[node] for node in index.nodes(ast.ClassDef))
    symbols = filter(None, (index.symbols.get((s, s.mangle(name))) for s in scopes))
    writes = [write for symbol in symbols for write in symbol.writes]
    is_plain = len({write.scope for write in writes}) == len(writes) and all(
        isinstance(write.node, ast.FunctionDef)
        and index.parents[write.node] is write.scope.node
        for write in writes
    )
    return tuple(write.node for write in writes) if is_plain else ()
