"""Read lines straight from `sys.stdin`, which the builtin `input` also reads from."""

import ast

from ojpack.bundler.optimize.insertion import sys_name, with_prelude
from ojpack.bundler.optimize.observers import examines_errors, mentions
from ojpack.bundler.optimize.program import Applied, Program, Skipped, counted
from ojpack.bundler.optimize.streams import require_plain_streams, writes_files


def replace_input(program: Program) -> Applied:
    names = [
        name for name in program.nodes(ast.Name) if program.is_builtin(name, "input")
    ]
    calls = {name: _calls_without_prompt(program, name) for name in names}
    if not any(program.may_repeat(call) for each in calls.values() for call in each):
        raise Skipped("no loop or function calls the builtin `input` without a prompt")
    require_plain_streams(program)
    sys, reader = sys_name(program), program.new_name("read_line")
    flushed = []
    if not program.may_drop_flush or writes_files(program):
        flushed = ["stderr", "stdout"] if mentions(program, {"stderr"}) else ["stdout"]
    # At the end of the input, the builtin raises its own EOFError.
    line = f"({sys}.stdin.readline() or input())"
    edits, definition = [], []
    sees_text = examines_errors(program, "ValueError")
    for name in filter(calls.get, names):
        call = program.parents[name]
        if not flushed and _ignores_line_end(program, call, sees_text):
            edits.append(program.replace(call, line))
        else:
            edits.append(program.replace(name, reader))
            definition = [
                f"def {reader}():",
                "    # A faster input().",
                *(f"    {sys}.{stream}.flush()" for stream in flushed),
                f'    return {line}.rstrip("\\n")',
            ]
    summary = f"replaced {counted(len(edits), 'use')} of `input`, and "
    summary += "kept its flush" if flushed else "dropped its flush"
    program = with_prelude(program.edited(edits), sys, "\n".join(definition))
    return Applied(program, summary)


def _ignores_line_end(program: Program, call: ast.AST, sees_text: bool) -> bool:
    """With `sees_text`, the program may show the line that `int` rejects."""
    if not isinstance(call, ast.Call) or program.has_comment_between_arguments(call):
        return False
    parent = program.parents[call]
    match parent, program.parents[parent]:
        case ast.Attribute(_, "split" | "strip" | "rstrip"), ast.Call(method, [], []):
            return method is parent
        case ast.Call(function, [_], []), _:
            return not sees_text and program.is_builtin(function, "int", "float")
    return False


def _calls_without_prompt(program: Program, name: ast.Name) -> list[ast.Name]:
    """The calls that `name` serves, itself or through `read = input`; or none."""
    callees = [name]
    match program.parents[name]:
        case ast.Assign([ast.Name() as alias]):
            found = program.scopes.names[alias]
            uses = program.uses[found.owner, found.name]
            if found.owner.kind != "class":
                callees = [use.node for use in uses if use.action == "read"]
    for callee in callees:
        call = program.parents[callee]
        if getattr(call, "func", None) is not callee or call.args or call.keywords:
            return []
    return callees if program.is_editable(name) else []
