"""The value that an exception carries, as in `raise Found(answer)`.

An exception of the C++ holds only a message, so the value travels in a global.
"""

import ast

from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import (
    define,
    parsed,
    parsed_expression,
    replace,
    unused_name,
)

_KEEP = """
def {keep}(value):
    global {latest}
    {latest} = value
    return value
"""


def carry_exception_values(index: Index) -> None:
    """Serves `error.args` and `repr(error)`, for a class with no subclass."""
    if _may_delay_a_catch(index):
        return
    for number, class_ in enumerate(index.nodes(ast.ClassDef)):
        raises, handlers = _raises_and_handlers(index, class_)
        uses = {each: _uses_of_value(index, each) for each in handlers if each.name}
        if not raises or not any(uses.values()):
            continue
        keep = unused_name(index, f"keep_value_{number}")
        latest = unused_name(index, f"latest_value_{number}")
        for call in raises:
            kept = ast.Call(parsed_expression(keep, call), call.args, [])
            call.args = [ast.copy_location(kept, call)]
        for handler in filter(uses.get, uses):
            value = unused_name(index, f"{handler.name}_value")
            handler.body.insert(0, parsed(f"{value} = {latest}", handler))
            for use in uses[handler]:
                is_args = isinstance(use, ast.Attribute)
                code = f"({value},)" if is_args else f"f'{class_.name}({{{value}!r}})'"
                replace(index, use, parsed_expression(code, use))
        define(index, [_KEEP.format(keep=keep, latest=latest)], class_)


def _may_delay_a_catch(index: Index) -> bool:
    """Whether another `raise` may come between a `raise` and its handler."""
    errors = {each.name for each in index.nodes(ast.ExceptHandler)}
    return any(each.finalbody for each in index.nodes(ast.Try)) or any(
        each.exc is None or ast.unparse(each.exc) in errors
        for each in index.nodes(ast.Raise)
    )


def _raises_and_handlers(
    index: Index, class_: ast.ClassDef
) -> tuple[list[ast.Call], list[ast.ExceptHandler]]:
    """None of either, if the class has any other use."""
    raises, handlers = [], []
    for name in index.defined[class_].reads:
        parent = index.parents[name]
        match parent, index.parents[parent]:
            case ast.ExceptHandler() as handler, _:
                handlers.append(handler)
            case ast.Call(function, [value], []) as call, ast.Raise(
                cause=None
            ) if function is name and not isinstance(value, ast.Starred):
                raises.append(call)
            case _:
                return [], []
    return raises, handlers


def _uses_of_value(index: Index, handler: ast.ExceptHandler) -> list[ast.expr]:
    symbol = index.defined[handler]
    if any(index.holds(n, each.node) for n in handler.body for each in symbol.writes):
        return []
    uses: list[ast.expr] = []
    use: ast.expr
    for name in (each for each in symbol.reads if index.holds(handler, each)):
        match index.parents[name]:
            case ast.Attribute(_, "args", ast.Load()) as use:
                uses.append(use)
            case ast.Call(function, [_]) as use if index.is_builtin(function, "repr"):
                uses.append(use)
    return uses
