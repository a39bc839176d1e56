"""`sys.stdin = io.StringIO(text)`, as a variable that holds the current input."""

import ast

from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import define, parsed, replace, unused_name

_INPUT = """
def input(prompt=None):
    if prompt is not None:
        {sys}.stdout.write(str(prompt))
    line = {current}.readline()
    if not line:
        raise EOFError
    return line.removesuffix("\\n")
"""


def write_out_memory_input(index: Index) -> None:
    """After `read = sys.stdin.read`, `read` keeps the old stream, as in Python."""
    uses = [n for n in index.nodes(ast.Attribute) if index.qualified(n) == "sys.stdin"]
    stores = [each for each in uses if not isinstance(each.ctx, ast.Load)]
    if not stores or not all(_gets_memory_file(index, each) for each in stores):
        return
    if any(map(_hides_a_use, index.nodes(ast.ImportFrom, ast.Import))):
        return
    names = {"sys": "input_sys", "current": "current_input"}
    names = {key: unused_name(index, name) for key, name in names.items()}
    for use in uses:
        replace(index, use, ast.Name(names["current"], use.ctx))
    for function in dict.fromkeys(map(index.definition, stores)):
        if isinstance(function, ast.FunctionDef):
            function.body.insert(0, parsed(f"global {names['current']}", function))
    codes = ["import sys as {sys}", "{current} = {sys}.stdin", _INPUT]
    define(index, (code.format(**names) for code in codes), stores[0])


def _gets_memory_file(index: Index, target: ast.Attribute) -> bool:
    value = index.assigned(target)
    is_file = isinstance(value, ast.Call) and index.callees[value] == "io.StringIO"
    return is_file and not isinstance(index.definition(target), ast.ClassDef)


def _hides_a_use(statement: ast.stmt) -> bool:
    match statement:
        case ast.ImportFrom("sys" | "builtins", names):
            return any(each.name in ("stdin", "input", "*") for each in names)
        case ast.Import(names):
            return any(each.name == "builtins" for each in names)
    return False
