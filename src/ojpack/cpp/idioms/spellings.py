"""Code that has a plainer spelling with the same meaning."""

import ast

from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import parsed_expression, replace


def write_out_class_unions(index: Index) -> None:
    """`isinstance(x, int | float)` becomes `isinstance(x, (int, float))`."""
    for call in index.calls_of("builtins.isinstance"):
        if call.args and isinstance(union := call.args[-1], ast.BinOp):
            classes = ast.Tuple(_classes(index, union), ast.Load())
            replace(index, union, classes)


def _classes(index: Index, node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.BinOp(left, ast.BitOr(), right):
            return _classes(index, left) + _classes(index, right)
        case ast.Constant(None) if all(name != "type" for _, name in index.symbols):
            return [parsed_expression("type(None)", node)]
    return [node]


def write_out_keyword_items(index: Index) -> None:
    """`Counter(a=1)` becomes `Counter({"a": 1})`."""
    for call in index.calls_of("collections.Counter", "collections.OrderedDict"):
        if call.keywords and not call.args:
            keys = [ast.Constant(n.arg) if n.arg else None for n in call.keywords]
            items = ast.Dict([*keys], [each.value for each in call.keywords])
            call.args = [ast.fix_missing_locations(ast.copy_location(items, call))]
            call.keywords = []


def write_out_suppress(index: Index) -> None:
    """`with suppress(EOFError):` becomes a `try` whose handler does nothing."""
    for node in reversed(index.nodes(ast.With)):
        match node.items:
            case [
                ast.withitem(ast.Call(_, [_, *_] as errors, []) as call, None)
            ] if index.callees[call] == "contextlib.suppress" and all(
                isinstance(each, ast.Name) for each in errors
            ):
                caught = ast.Tuple(errors, ast.Load())
                handler = ast.ExceptHandler(caught, None, [ast.Pass()])
                replace(index, node, ast.Try(node.body, [handler], [], []))
