"""A format that is joined from texts and integers, as `"%." + str(k) + "f"` is."""

import ast

from ojpack.analysis.values.types import INT, Standard
from ojpack.cpp.lowering.operations.formatting import HOLE, Format
from ojpack.cpp.lowering.state.body import Body


def built_format(body: Body, node: ast.expr) -> Format | None:
    """Evaluates the integers, if `node` is such a format."""
    pieces = _pieces(body, node)
    if pieces is None or all(isinstance(each, str) for each in pieces):
        return None
    text = "".join(each if isinstance(each, str) else HOLE for each in pieces)
    numbers = [each for each in pieces if not isinstance(each, str)]
    return Format(text, [body.held(body.value(each), "size") for each in numbers])


def _pieces(body: Body, node: ast.expr) -> list[str | ast.expr] | None:
    match node:
        case ast.Constant(str(text)) if HOLE not in text:
            return [text]
        case ast.FormattedValue(number, -1, None) if body.copy.type_of(number) == INT:
            return [number]
        case ast.Call(ast.Name() as function, [number], []):
            is_str = body.copy.type_of(function) == Standard("builtins.str")
            return [number] if is_str and body.copy.type_of(number) == INT else None
        case ast.BinOp(left, ast.Add(), right):
            parts = [left, right]
        case ast.JoinedStr(parts):
            pass
        case _:
            return None
    found: list[str | ast.expr] = []
    for part in parts:
        if (pieces := _pieces(body, part)) is None:
            return None
        found += pieces
    return found
