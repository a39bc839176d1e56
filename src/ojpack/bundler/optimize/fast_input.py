"""Read lines straight from `sys.stdin`, which the builtin `input` also reads from."""

import ast

from ojpack.bundler.analysis.index import Index
from ojpack.bundler.analysis.streams import opened_for_writing
from ojpack.bundler.optimize.arguments import is_in_string
from ojpack.bundler.optimize.plain_streams import require_plain_streams
from ojpack.bundler.optimize.script import Script, Skipped, counted

# At the end of the input, the builtin raises its own EOFError.
_LINE = "(sys.stdin.readline() or input())"


def replace_input(script: Script) -> str:
    index, seen = script.index, script.seen
    calls = {
        name: callees
        for name in index.nodes(ast.Name)
        if name.id == "input"
        and isinstance(name.ctx, ast.Load)
        and not index.symbol(name).writes
        if index.is_builtin(name, "input") and script.is_editable(name)
        if (callees := _callees_without_prompt(index, name))
    }
    if not any(index.may_repeat(name) for each in calls.values() for name in each):
        raise Skipped("no loop or function calls the builtin `input` without a prompt")
    require_plain_streams(script)
    flushed = []
    if not script.may_drop_flush or any(opened_for_writing(seen.index)):
        flushed = ["stderr", "stdout"] if seen.use_of("sys.stderr") else ["stdout"]
    reader = "\n    ".join(
        [
            "def read_line():",
            "# A faster input().",
            *(f"sys.{stream}.flush()" for stream in flushed),
            f'return {_LINE}.rstrip("\\n")',
        ]
    )
    for name in calls:
        call = index.call_of(name)
        if call and not flushed and _ignores_line_end(script, call):
            script.replace(call, script.expression(_LINE))
        else:
            script.replace(name, ast.Name(script.define(reader), ast.Load()))
    summary = f"replaced {counted(len(calls), 'use')} of `input`"
    return f"{summary}, and {'kept' if flushed else 'dropped'} its flush"


def _ignores_line_end(script: Script, call: ast.Call) -> bool:
    index = script.index
    parent = index.parents[call]
    match parent, index.parents[parent]:
        case _ if is_in_string(script, call):
            return False
        case ast.Attribute(_, "split" | "strip" | "rstrip"), ast.Call(method, [], []):
            return method is parent
        case ast.Call(function, [_], []), _ if index.is_builtin(
            function, "int", "float"
        ):
            # The program might show the line that `int` rejects.
            return not script.seen.examines_errors("ValueError")
    return False


def _callees_without_prompt(index: Index, name: ast.Name) -> list[ast.Name]:
    """The names that call it: itself, or each `read` after `read = input`. Or none."""
    callees = [name]
    match index.parents[name]:
        case ast.Assign([ast.Name() as alias]):
            if (symbol := index.symbol(alias)).scope.kind != "class":
                callees = symbol.reads
    calls = map(index.call_of, callees)
    return callees if all(c and not (c.args or c.keywords) for c in calls) else []
