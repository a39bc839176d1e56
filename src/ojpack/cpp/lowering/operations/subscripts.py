"""`a[key]` and `a[start:stop]`, for their values."""

import ast
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ojpack.analysis.values.types import (
    INT,
    NONE,
    Instance,
    Tuple,
    Type,
    Union,
    members,
    union,
)
from ojpack.cpp.code.values import (
    Form,
    Value,
    called,
)
from ojpack.cpp.layout.kinds import DICTS, SLICE, kind_of, widens
from ojpack.cpp.lowering.operations.iteration import iterable
from ojpack.cpp.lowering.operations.operators import first_to_split
from ojpack.cpp.lowering.operations.own_calls import special_method
from ojpack.cpp.lowering.operations.rows import by_row
from ojpack.cpp.lowering.state.body import Body, PythonRaises
from ojpack.cpp.lowering.state.branching import by_cases
from ojpack.cpp.lowering.state.conversions import (
    tuple_fields,
    tuple_of,
)
from ojpack.cpp.refusal import Obstacle


def item_at(
    body: Body, node: ast.AST, expected: Type | None, owner: Value, key: Value
) -> Value:
    if isinstance(owner.type, Union) and first_to_split(owner) is not None:
        key = body.repeatable(key)
        build = partial(item_at, body, node, expected)
        return by_cases(body, owner, lambda each: build(each, key), expected)
    if result := special_method(body, "__getitem__", node, owner, key):
        return result
    if SLICE in members(key.type) and kind_of(owner.type) not in DICTS:
        if key.type == SLICE:
            return slice_of(body, node, expected, owner, *slice_bounds(body, node, key))
        build = partial(item_at, body, node, expected, body.repeatable(owner))
        return by_cases(body, key, build, expected)
    if isinstance(owner.type, Tuple) and type(key.constant) is int:
        if not -len(owner.type.parts) <= key.constant < len(owner.type.parts):
            raise PythonRaises("IndexError", "tuple index out of range")
        if owner.form != Form.PARTS:
            position = key.constant % len(owner.type.parts)
            value = called(f"py::get<{position}>", [owner], owner.type.parts[position])
            return replace(value, is_atom=owner.is_atom)
    if isinstance(owner.type, Instance) and (fields := tuple_fields(body, owner)):
        if type(key.constant) is int and -len(fields) <= key.constant < len(fields):
            return fields[key.constant]
        owner = tuple_of(fields)
    if isinstance(owner.type, Tuple):
        owner = iterable(body, owner, node)
    return by_row(body, "operator.getitem", node, owner, key, expected=expected)


def slice_value(body: Body, node: ast.AST, bounds: Sequence[Value]) -> Value:
    if not all(widens(each.type, union([INT, NONE])) for each in bounds):
        raise Obstacle("the ends of this slice are no integers", "Call a method.")
    return by_row(body, "builtins.slice", node, *bounds)


def slice_bounds(body: Body, node: ast.AST, key: Value) -> list[Value]:
    key = body.repeatable(key)
    return [by_row(body, f"slice.{n}", node, key) for n in ("start", "stop", "step")]


def slice_of(
    body: Body, node: ast.AST, expected: Type | None, owner: Value, *bounds: Value
) -> Value:
    if isinstance(owner.type, Instance):
        if body.program.classes.defines(owner.type.definition, "__getitem__"):
            return item_at(body, node, expected, owner, slice_value(body, node, bounds))
        if not body.program.classes.is_named_tuple(owner.type):
            raise PythonRaises("TypeError", f"'{owner.type}' is not subscriptable")
    is_constant = all(each.type == NONE or each.constant is not None for each in bounds)
    if is_constant and (fields := tuple_fields(body, owner)) is not None:
        if bounds[2].constant != 0:
            ends = [n.constant if isinstance(n.constant, int) else None for n in bounds]
            held = [body.repeatable(each) for each in fields]
            return tuple_of(held[slice(*ends)])
    if isinstance(owner.type, Tuple | Instance):
        owner = iterable(body, owner, node)
    return by_row(body, "operator.getslice", node, owner, *bounds, expected=expected)
