"""Anything that can be iterated, as the range of a C++ `for`."""

import ast

from ojpack.analysis.values.types import (
    BYTES,
    NEVER,
    NONE,
    STR,
    Container,
    Function,
    Instance,
    Method,
    Recursive,
    Standard,
    Tuple,
    Union,
)
from ojpack.cpp.code.values import Form, Value, effects_of, of_parts
from ojpack.cpp.layout.kinds import (
    NUMBERS,
    is_optional,
    item_of,
    joined,
)
from ojpack.cpp.lowering.operations.own_calls import special_method
from ojpack.cpp.lowering.operations.rows import by_row
from ojpack.cpp.lowering.state.body import Body, PythonRaises
from ojpack.cpp.lowering.state.branching import by_cases
from ojpack.cpp.lowering.state.conversions import (
    assignable,
    converted,
    tuple_fields,
    tuple_of,
    unwrapped,
)
from ojpack.cpp.refusal import Obstacle


def iterable(body: Body, value: Value, node: ast.AST) -> Value:
    """The same items, in a builtin container or iterator."""
    if value.type == STR:
        body.program.traits.note_use(STR)
    match value.type:
        case Recursive(container):
            return converted(body, value, container)
        case Tuple(parts):
            return converted(body, value, Container("tuple", (joined(parts),)))
        case Union() if is_optional(value.type):
            return iterable(body, unwrapped(value), node)
        case Union():
            return by_cases(body, value, lambda each: _iterator(body, each, node))
        case Instance():
            if (fields := tuple_fields(body, value)) is not None:
                return iterable(body, tuple_of(fields), node)
            result = special_method(body, "__iter__", node, value)
            if result is not None and not isinstance(result.type, Instance):
                return iterable(body, result, node)
            if result is not None and (items := stepped(body, result, node)):
                return items
            raise Obstacle(
                f"the C++ can't iterate over a {value.type}",
                "Give the class an `__iter__` that yields its items.",
            )
        case Standard(name):
            return by_row(body, f"{name}.__iter__", node)
    if value.type == BYTES:
        return by_row(body, "ojpack.ints", node, value)
    if item_of(value.type) is None:
        if value.type in (*NUMBERS, NONE):
            raise PythonRaises("TypeError", f"'{value.type}' object is not iterable")
        return by_row(body, f"{value.type}.__iter__", node, value)
    return value


def stepped(body: Body, value: Value, node: ast.AST) -> Value | None:
    """The iterator that calls the `__next__` of an instance, if it has that method."""
    if isinstance(value.type, Instance):
        step = body.program.typed.class_attribute(value.type.definition, "__next__")
        if step and isinstance(step.type, Function):
            if body.program.spelling.is_known(step.type):
                method = of_parts(Method(value.type, step.type), value)
                return by_row(body, "ojpack.until_stop", node, method)
    return None


def _iterator(body: Body, value: Value, node: ast.AST) -> Value:
    return by_row(body, "builtins.iter", node, iterable(body, value, node))


def loop_range(body: Body, value: Value, node: ast.AST) -> Value:
    """Items that are written out, such as four directions, need no container."""
    is_short_tuple = isinstance(value.type, Tuple) and len(value.type.parts) <= 8
    items = tuple_fields(body, value) if is_short_tuple else list(value.parts)
    if items and item_of(value.type) not in (None, NEVER):
        item = item_of(value.type)
        assert item is not None
        listed = ", ".join(assignable(body, each, item).text for each in items)
        text = f"std::initializer_list<{body.spell(item)}>{{{listed}}}"
        return Value(text, Container("tuple", (item,)), effects=effects_of(items))
    value = iterable(body, value, node)
    is_reference = value.form == Form.STORED and not (value.is_atom or value.is_fresh)
    # `f()[0]` points into a temporary, which C++ frees before the loop begins.
    if is_reference and "(" in value.text and not value.text.startswith("py::range<"):
        return body.held(value, "items")
    return value
