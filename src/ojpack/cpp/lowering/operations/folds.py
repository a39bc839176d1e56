"""`sum` and `math.prod` as a loop, where the runtime's own would be wrong."""

import ast

from ojpack.analysis.values.types import BOOL, NEVER, Instance, Type, members
from ojpack.cpp.code.literals import literal
from ojpack.cpp.code.unused import mark
from ojpack.cpp.code.values import Value
from ojpack.cpp.layout.kinds import item_of, joined, kind_of
from ojpack.cpp.lowering.operations.iteration import iterable, loop_range
from ojpack.cpp.lowering.operations.operators import binary
from ojpack.cpp.lowering.operations.own_calls import Arguments
from ojpack.cpp.lowering.state.body import Body
from ojpack.cpp.lowering.state.conversions import assignable
from ojpack.cpp.lowering.state.displays import taking

# Each function's operator, and its start.
FOLDS = {"builtins.sum": ("add", 0), "math.prod": ("mul", 1)}


def folded(
    body: Body, name: str, given: Arguments, node: ast.AST, expected: Type | None
) -> Value | None:
    """For instances, for Counters, and for a bool: `sum([], True)` stays True."""
    operator, default = FOLDS[name]
    match [*given.positional, *given.keywords.values()]:
        case [Value() as items]:
            start = literal(default)
        case [Value() as items, Value() as start]:
            pass
        case _:
            return None
    types = [*members(start.type), *members(item_of(items.type) or NEVER)]
    types += members(expected or NEVER)
    lacks_row = any(isinstance(n, Instance) or kind_of(n) == "Counter" for n in types)
    if not lacks_row and BOOL not in members(start.type):
        return None
    items = body.held(iterable(body, items, node), "items")
    item = Value(body.fresh_name("item"), item_of(items.type) or NEVER, is_atom=True)
    type_ = _total_type(body, operator, node, start.type, item)
    total = Value(body.fresh_name("total"), type_, is_atom=True)
    start = assignable(body, start, type_)
    head = f"{mark(total.text)}{body.spell(type_)} {total.text}"
    body.emit(f"{head} = {start.text};", start.effects)
    items = loop_range(body, items, node)
    with body.nested() as block:
        if item.type != NEVER:
            new = binary(body, operator, node, type_, total, item)
            new = assignable(body, new, type_)
            body.emit(f"{total.text} = {new.text};", new.effects)
    head = f"for ({mark(item.text)}{body.spell(item.type)} {item.text} : {items.text})"
    body.emit_block(head, block, taking(items))
    return total


def _total_type(
    body: Body, operator: str, node: ast.AST, type_: Type, item: Value
) -> Type:
    """The type that holds the start and every running total."""
    wider = type_
    if item.type != NEVER:
        with body.on_trial(), body.nested():
            total = Value("total", type_, is_atom=True)
            wider = joined(
                [type_, binary(body, operator, node, None, total, item).type]
            )
    return type_ if wider == type_ else _total_type(body, operator, node, wider, item)
