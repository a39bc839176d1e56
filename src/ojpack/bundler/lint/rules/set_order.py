"""Output in the order of a set of strings, which CPython shuffles anew in each run."""

import ast
from collections.abc import Iterable

from ojpack.bundler.lint.code import Code, Traps, quoted
from ojpack.bundler.lint.flow import values as v
from ojpack.bundler.lint.flow.loops import names_in

_WRITERS = "print sys.stdout.write sys.stdout.writelines ojlib.write_lines".split()
_KEEP_ORDER = "list tuple map reversed enumerate zip str iter .join".split()


def set_order(code: Code) -> Traps:
    names = {name for _, name in code.index.symbols}
    has_sets = code.nodes(ast.Set, ast.SetComp) or names & {"set", "frozenset"}
    if code.contest.takes_any_answer or not has_sets:
        return
    for call in code.bindings.calls_of(*_WRITERS):
        if all(keyword.arg != "file" for keyword in call.keywords):
            found = _first(code, call.args) or _looped_set(code, call)
            if found:
                yield call, (
                    f"this output follows the order of {quoted(found)}, a set of "
                    "strings, which on CPython changes from run to run; use "
                    "`sorted()`, or `dict.fromkeys()` for the order of insertion"
                )


def _first(code: Code, nodes: Iterable[ast.AST], depth: int = 8) -> ast.AST | None:
    """The set of strings that gives one of them its order."""
    found = (_ordering_set(code, node, depth - 1) for node in nodes if depth)
    return next(filter(None, found), None)


def _ordering_set(code: Code, node: ast.AST, depth: int) -> ast.AST | None:
    value = code.flow.value(node)
    sets = v.containers(value, "set")
    if not isinstance(node, ast.Starred) and sets and len(sets) == len(value):
        found = v.items(value)
        has_text = found.union(*(c.items for c in v.containers(found))) & v.TEXTS
        return node if has_text else None
    match node:
        case ast.Starred(inner) | ast.FormattedValue(inner):
            return _first(code, [inner], depth)
        case ast.Subscript(inner, ast.Slice()):
            return _first(code, [inner], depth)
        case ast.JoinedStr(parts):
            return _first(code, parts, depth)
        case ast.List(parts):
            return _first(code, parts, depth)
        case ast.BinOp(left, ast.Add(), right):
            return _first(code, [left, right], depth)
        case ast.ListComp(generators=loops) | ast.GeneratorExp(generators=loops):
            return _first(code, (loop.iter for loop in loops), depth)
        case ast.Call() if code.bindings.names.get(node) in _KEEP_ORDER:
            return _first(code, node.args, depth)
        case ast.Call(ast.Name("sorted"), _, [ast.keyword("key", key), *_]):
            has_ties = ast.unparse(key).rpartition(".")[2] in ("len", "count", "get")
            return _first(code, node.args, depth) if has_ties else None
        case ast.Call():
            functions = code.bindings.callees.get(node, ())
            results = (r for f in functions for r in code.bindings.results[f])
            return _first(code, results, depth)
        case ast.Name() if not _is_sorted(code, value):
            return _filled_from(code, node, depth)
    return None


def _is_sorted(code: Code, value: v.Value) -> bool:
    return any(
        isinstance(call.func, ast.Attribute)
        and value.intersection(v.containers(code.flow.value(call.func.value)))
        for call in code.bindings.calls_of(".sort")
    )


def _filled_from(code: Code, name: ast.Name, depth: int) -> ast.AST | None:
    flow = code.flow
    stores = flow.stores_into(name, "list")
    additions: list[ast.AST] = [store.node for store in stores if not store.key]
    if flow.value(name) & v.TEXTS:
        updates = (w for w in code.bindings.reaching(name) if w.action == "update")
        additions += (write.statement for write in updates)
    looped = (_looped_set(code, addition, depth) for addition in additions)
    sources = (source for source in code.bindings.sources(name) if source is not name)
    return next(filter(None, looped), None) or _first(code, sources, depth)


def _looped_set(code: Code, node: ast.AST, depth: int = 8) -> ast.AST | None:
    """The set whose items `node` uses one by one, in a loop that goes to its end."""
    loops = (
        loop.iter
        for loop in code.index.loops(node)
        if isinstance(loop, ast.For) and names_in(loop.target) & names_in(node)
        if not any(isinstance(n, ast.Break | ast.Return) for n in ast.walk(loop))
    )
    return _first(code, loops, depth)
