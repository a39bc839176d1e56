"""The attributes of a function, as in `visit.clock += 1`, kept in an object."""

import ast

from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import (
    define,
    parsed,
    parsed_expression,
    replace_by_several,
    unused_name,
)


def move_function_attributes(index: Index) -> None:
    """A use through another name stays on the function, and so is refused."""
    for number, function in enumerate(index.nodes(ast.FunctionDef)):
        symbol = index.defined[function]
        if function.decorator_list or not index.only_binding(symbol):
            continue
        parents = (index.parents[name] for name in symbol.reads)
        uses = [each for each in parents if isinstance(each, ast.Attribute)]
        own = {n.attr for n in uses if isinstance(n.ctx, ast.Store)}
        uses = [n for n in uses if n.attr in own and not n.attr.startswith("__")]
        if not uses:
            continue
        holder = unused_name(index, f"{function.name}_attributes")
        class_ = unused_name(index, f"Attributes{number}")
        for use in uses:
            use.value = parsed_expression(holder, use)
        made = parsed(f"{holder} = {class_}()", function)
        replace_by_several(index, function, [function, made])
        define(index, [f"class {class_}: pass"], function)
