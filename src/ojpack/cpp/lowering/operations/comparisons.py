"""`==`, `<` and their kin, `is` and `in`."""

import ast
from functools import partial, reduce

from ojpack.analysis.values.types import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    STR,
    Container,
    Instance,
    Recursive,
    Standard,
    Tuple,
    Type,
    Union,
    members,
)
from ojpack.cpp.code.literals import literal
from ojpack.cpp.code.values import (
    Effect,
    Value,
    boolean,
    called,
    infix,
    negated,
)
from ojpack.cpp.layout.kinds import is_optional, joined, kind_of
from ojpack.cpp.layout.traits import may_be_equal
from ojpack.cpp.lowering.operations.iteration import iterable
from ojpack.cpp.lowering.operations.operators import NAMES, each_case, first_to_split
from ojpack.cpp.lowering.operations.own_calls import special_method
from ojpack.cpp.lowering.operations.rows import by_row
from ojpack.cpp.lowering.state.body import Body, PythonRaises
from ojpack.cpp.lowering.state.branching import by_cases
from ojpack.cpp.lowering.state.conversions import (
    converted,
    is_member,
    stored,
    truth,
    tuple_fields,
    tuple_of,
)
from ojpack.cpp.refusal import Obstacle

MIRRORED = {"eq": "eq", "ne": "ne", "lt": "gt", "gt": "lt", "le": "ge", "ge": "le"}
_LOOKS = Effect.READS | Effect.READS_LOCAL


def compared(
    body: Body, op: ast.cmpop, node: ast.AST, left: Value, right: Value
) -> Value:
    match op:
        case ast.Is() | ast.IsNot():
            same = _is_same(body, node, left, right)
            return same if isinstance(op, ast.Is) else negated(same)
        case ast.In() | ast.NotIn():
            found = truth(body, _contains(body, node, right, left))
            return found if isinstance(op, ast.In) else negated(found)
    return comparison(body, NAMES[type(op)], node, left, right)


def comparison(
    body: Body, name: str, node: ast.AST, left: Value, right: Value
) -> Value:
    if (
        left.type == FLOAT
        and type(right.constant) is int
        and abs(right.constant) < 2**53
    ):
        right = literal(float(right.constant))
    is_equality = name in ("eq", "ne")
    types = [*members(left.type), *members(right.type)]
    if any(isinstance(each, Instance) for each in types):
        if result := _by_method(body, name, node, left, right):
            return result
    if left.type != right.type and all(_is_tuple(body, n.type) for n in (left, right)):
        left, right = (_as_tuple(body, each) for each in (left, right))
    if is_equality:
        has_identity = any(body.program.spelling.is_known(each) for each in types)
        if has_identity or NONE in (left.type, right.type):
            same = _is_same(body, node, left, right)
            return same if name == "eq" else negated(same)
        if not may_be_equal(left.type, right.type):
            return _decided(body, name == "ne", left, right)
    if kind_of(left.type) == kind_of(right.type) and left.type != right.type:
        if isinstance(left.type, Tuple) or left.is_fresh or right.is_fresh:
            left, right = _alike(body, left, right)
    return by_row(body, f"operator.{name}", node, left, right)


def _is_tuple(body: Body, type_: Type) -> bool:
    return kind_of(type_) == "tuple" or body.program.classes.is_named_tuple(type_)


def _as_tuple(body: Body, value: Value) -> Value:
    fields = tuple_fields(body, value) if isinstance(value.type, Instance) else None
    return value if fields is None else tuple_of(fields)


def _alike(body: Body, left: Value, right: Value) -> tuple[Value, Value]:
    both = joined([left.type, right.type])
    return converted(body, left, both, True), converted(body, right, both, True)


def _by_method(
    body: Body, name: str, node: ast.AST, left: Value, right: Value
) -> Value | None:
    def defines(method: str) -> bool:
        return any(
            isinstance(each, Instance)
            and body.program.classes.defines(each.definition, f"__{method}__")
            for each in (*members(left.type), *members(right.type))
        )

    if not (
        defines(name) or defines(MIRRORED[name]) or (name == "ne" and defines("eq"))
    ):
        return None
    if isinstance(left.type, Instance) and name not in ("eq", "ne"):
        if body.program.classes.derives_order(left.type, f"__{name}__"):
            return None
    build = partial(comparison, body, name, node)
    if result := (
        each_case(body, [left, right], build, None)
        or special_method(body, f"__{name}__", node, left, right)
        or special_method(body, f"__{MIRRORED[name]}__", node, right, left)
    ):
        return result
    if name == "ne":
        return negated(truth(body, comparison(body, "eq", node, left, right)))
    # As for `1 > x`, where `x` has `__gt__` but Python asks it for `__lt__`.
    classes = body.program.classes
    for each in (left.type, right.type):
        if isinstance(each, Instance) and (
            classes.record(each) or classes.derives_order(each, f"__{MIRRORED[name]}__")
        ):
            return None
    body.discard(left)
    body.discard(right)
    raise PythonRaises("TypeError", "comparison not supported between these types")


def _decided(body: Body, answer: bool, *values: Value) -> Value:
    for value in values:
        body.discard(value)
    return boolean(answer)


def _is_same(body: Body, node: ast.AST, left: Value, right: Value) -> Value:
    is_known = body.program.spelling.is_known
    for one, other in ((left, right), (right, left)):
        if other.type == NONE or is_known(other.type):
            if not isinstance(one.type, Union) or other.type not in members(one.type):
                return _decided(body, one.type == other.type, one, other)
            body.discard(other)
            is_once = other.type == NONE or not is_optional(one.type)
            return is_member(body, one if is_once else body.repeatable(one), other.type)
    if isinstance(left.type, Union) or isinstance(right.type, Union):
        if not isinstance(left.type, Union):
            left, right = right, left
        other = body.repeatable(right)
        return by_cases(
            body, left, lambda each: _is_same(body, node, each, other), BOOL
        )
    if kind_of(left.type) != kind_of(right.type):
        return _decided(body, False, left, right)
    if left.type in (BOOL, INT):  # PyPy has one object for each integer
        return by_row(body, "operator.eq", node, left, right)
    is_mutable = isinstance(left.type, Container | Instance | Recursive)
    if not is_mutable or kind_of(left.type) in ("tuple", "frozenset"):
        raise Obstacle(
            f"whether two values of type {left.type} are one object is Python's secret",
            "Compare them with `==`.",
        )
    if left.type != right.type:
        return _decided(body, False, left, right)
    return called("py::same", [stored(body, left), stored(body, right)], BOOL)


def _contains(body: Body, node: ast.AST, container: Value, item: Value) -> Value:
    plain = (INT, STR, BOOL)
    if item.type in plain and 0 < len(container.parts) <= 6:
        if all(
            each.type == item.type and not each.effects & ~_LOOKS
            for each in container.parts
        ):
            item = body.repeatable(item)
            tests = (comparison(body, "eq", node, item, n) for n in container.parts)
            return reduce(lambda a, b: infix(a, "||", b, BOOL), tests)
    if isinstance(container.type, Union) and first_to_split(container) is not None:
        item = body.repeatable(item)
        return by_cases(body, container, lambda each: _contains(body, node, each, item))
    if result := special_method(body, "__contains__", node, container, item):
        return result
    if isinstance(container.type, Standard):
        return by_row(body, f"{container.type.name}.__contains__", node, item)
    if isinstance(container.type, Instance | Tuple):
        container = iterable(body, container, node)
    return by_row(body, "operator.contains", node, container, item)
