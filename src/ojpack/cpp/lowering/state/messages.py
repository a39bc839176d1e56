"""The message of a caught exception, which the C++ may word otherwise than PyPy."""

import ast
from dataclasses import replace

from ojpack.analysis.names.index import Index
from ojpack.cpp.code.values import Effect, Value

_TO_STANDARD_ERROR = ("sys.stderr.write", "ojpack.report")
_TEXT_PARTS = (ast.FormattedValue, ast.JoinedStr, ast.BinOp, ast.Tuple)


def caught(index: Index, name: ast.Name, error: Value) -> Value:
    """Where its message could reach the answer, other words stop the program."""
    if _is_harmless(index, name):
        return error
    return replace(error, text=f"{error.text}.exactly()").with_effects(Effect.RAISES)


def _is_harmless(index: Index, node: ast.AST) -> bool:
    """Whether the exception is only raised again, or shown on standard error."""
    match parent := index.parents[node]:
        case ast.Raise():
            return True
        case ast.Call(function, _, keywords):
            name = index.callees[parent]
            if name == "builtins.print":
                files = (each.value for each in keywords if each.arg == "file")
                return "sys.stderr" in map(index.qualified, files)
            is_format = (
                isinstance(function, ast.Attribute) and function.attr == "format"
            )
            if name == "builtins.str" or is_format:
                return _is_harmless(index, parent)
            return name in (*_TO_STANDARD_ERROR, "builtins.type")
    return isinstance(parent, _TEXT_PARTS) and _is_harmless(index, parent)
