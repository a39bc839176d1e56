"""An interactive solution that awaits a reply to a query that it hasn't flushed.

The builtin `input` flushes first, on CPython and on PyPy. `readline` doesn't.
"""

import ast
from collections.abc import Iterable, Iterator
from typing import Literal

from ojpack.bundler.lint.code import Code, Traps

_WRITERS = "print sys.stdout.write sys.stdout.buffer.write sys.stdout.writelines"
_OJLIB_WRITERS = "ojlib.write_ints ojlib.write_lines ojlib.write_rows"
_FLUSHERS = "input exit quit sys.exit ojlib.ask".split()
# How a path through some code ends while the query is unsent. A flush gives none.
_End = Literal["waits", "goes on", "break", "continue", "return"]
_JUMPS: dict[type, _End] = {
    ast.Break: "break",
    ast.Continue: "continue",
    ast.Return: "return",
}


def missing_flush(code: Code) -> Traps:
    if not code.contest.is_interactive or _is_unbuffered(code):
        return
    for call in code.bindings.calls_of(*_WRITERS.split(), *_OJLIB_WRITERS.split()):
        keywords = {keyword.arg: keyword.value for keyword in call.keywords}
        file = code.index.qualified(keywords["file"]) if "file" in keywords else None
        if "file" in keywords and file != "sys.stdout" or _flushes(call):
            continue
        if _waits_after(code, call, set()):
            is_print = code.bindings.names[call] == "print"
            remedy = "add `flush=True`" if is_print else "call `sys.stdout.flush()`"
            yield call, (
                "this query stays in the buffer while the solution reads the reply, so "
                f"both sides wait until the time is up; {remedy}, or use ojlib's `ask`"
            )


def _is_unbuffered(code: Code) -> bool:
    asked = {keyword.arg for keyword in code.nodes(ast.keyword)}
    return "-u" in code.target.flags or "line_buffering" in asked


def _flushes(call: ast.Call) -> bool:
    return any(
        keyword.arg in ("flush", None) and getattr(keyword.value, "value", True)
        for keyword in call.keywords
    )


def _waits_after(code: Code, node: ast.AST, seen: set[ast.AST]) -> bool:
    """Whether a read may come before any flush, going on from `node`."""
    ends: set[_End] = {"goes on"}
    for parent, child in code.index.ancestors(node):
        if isinstance(parent, ast.Return):
            ends = {"return"}
        for field in ("body", "orelse", "finalbody"):
            block = getattr(parent, field, None)
            if isinstance(block, list) and child in block and "goes on" in ends:
                rest = block[block.index(child) + 1 :]
                ends = ends - {"goes on"} | _run(code, rest, set())
        if isinstance(parent, ast.For | ast.While) and child in parent.body:
            if ends & {"goes on", "continue"}:
                ends |= _run(code, [parent], set())
            elif "break" in ends:
                ends.add("goes on")
            ends -= {"break", "continue"}
        if "waits" in ends or not ends:
            return bool(ends)
        if isinstance(parent, ast.FunctionDef | ast.Lambda):
            calls = set(code.bindings.callers[parent]) - seen
            seen |= calls
            return any(_waits_after(code, call, seen) for call in calls)
    return False


def _run(code: Code, nodes: Iterable[ast.AST], active: set[ast.AST]) -> set[_End]:
    """How the paths through `nodes`, one after the other, end."""
    ends: set[_End] = set()
    for node in nodes:
        ends |= _step(code, node, active)
        if "goes on" not in ends:
            return ends
        ends.remove("goes on")
    return ends | {"goes on"}


def _step(code: Code, node: ast.AST, active: set[ast.AST]) -> set[_End]:
    match node:
        case ast.FunctionDef() | ast.Lambda() | ast.ClassDef():
            return {"goes on"}
        case ast.Raise():
            return set()
        case ast.If(test, body, orelse):
            return _run(code, [test, *body], active) | _run(
                code, [test, *orelse], active
            )
        case ast.For(iter=head, body=body) | ast.While(head, body):
            if code.index.qualified(head) in ("sys.stdin", "sys.stdin.buffer"):
                return {"waits"}
            ends = _run(code, [head, *body], active)
            after = _run(code, [head], active)
            if isinstance(head, ast.Constant) and "break" not in ends:
                after = set()
            return ends - {"break", "continue", "goes on"} | after
    ends = _run(code, ast.iter_child_nodes(node), active)
    if "goes on" in ends and type(node) in _JUMPS:
        return ends - {"goes on"} | {_JUMPS[type(node)]}
    if "goes on" in ends and isinstance(node, ast.Call):
        return ends - {"goes on"} | set(_call(code, node, active))
    return ends


def _call(code: Code, call: ast.Call, active: set[ast.AST]) -> Iterator[_End]:
    name = code.bindings.names.get(call, "")
    word = name.rpartition(".")[2]
    if word.startswith(("read", "scan_")):
        yield "waits"
    elif functions := set(code.bindings.callees.get(call, ())) - active:
        for function in functions:
            body = function.body if isinstance(function.body, list) else [function.body]
            for end in _run(code, body, active | functions):
                yield "waits" if end == "waits" else "goes on"
    elif not (word == "flush" or name in _FLUSHERS or _flushes(call)):
        yield "goes on"
