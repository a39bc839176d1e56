"""Arithmetic, comparisons and subscripts."""

import ast
import operator
from collections.abc import Callable, Sequence
from dataclasses import replace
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
    union,
)
from ojpack.cpp.code.literals import fits_machine, literal
from ojpack.cpp.code.values import (
    Effect,
    Form,
    Value,
    boolean,
    called,
    infix,
    negated,
)
from ojpack.cpp.layout.kinds import DICTS, SLICE, is_optional, joined, kind_of, widens
from ojpack.cpp.layout.traits import may_be_equal
from ojpack.cpp.lowering.operations.iteration import iterable
from ojpack.cpp.lowering.operations.needs import note_arithmetic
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

NAMES: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
    ast.BitAnd: "and_",
    ast.BitOr: "or_",
    ast.BitXor: "xor",
    ast.MatMult: "matmul",
    ast.USub: "neg",
    ast.UAdd: "pos",
    ast.Invert: "invert",
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
}
MIRRORED = {"eq": "eq", "ne": "ne", "lt": "gt", "gt": "lt", "le": "ge", "ge": "le"}
_MOST_FOLDED_BITS = 200


def _splits(*values: Value) -> int | None:
    """The first union among them whose members need code of their own."""
    for position, value in enumerate(values):
        if isinstance(value.type, Union):
            if any(isinstance(n, Instance | Tuple) for n in members(value.type)):
                return position
    return None


def _each_case(
    body: Body, values: list[Value], build: Callable[..., Value], expected: Type | None
) -> Value | None:
    if (position := _splits(*values)) is None:
        return None
    others = [v if i == position else body.repeatable(v) for i, v in enumerate(values)]

    def built(member: Value) -> Value:
        return build(*others[:position], member, *others[position + 1 :])

    return by_cases(body, values[position], built, expected)


def unary(body: Body, name: str, node: ast.AST, operand: Value) -> Value:
    if type(operand.constant) in (int, float) and (
        name != "invert" or operand.type == INT
    ):
        return literal(getattr(operator, name)(operand.constant))
    build = partial(unary, body, name, node)
    return (
        _each_case(body, [operand], build, None)
        or special_method(body, f"__{name}__", node, operand)
        or by_row(body, f"operator.{name}", node, operand)
    )


def binary(
    body: Body,
    name: str,
    node: ast.AST,
    expected: Type | None,
    left: Value,
    right: Value,
) -> Value:
    if folded := _folded(name, left, right):
        return folded
    build = partial(binary, body, name, node, expected)
    word = name.rstrip("_")
    if result := (
        _each_case(body, [left, right], build, expected)
        or special_method(body, f"__{word}__", node, left, right)
        or special_method(body, f"__r{word}__", node, right, left)
    ):
        return result
    if isinstance(left.type, Tuple) and isinstance(expected, Tuple):
        items = tuple_fields(body, left) or []
        if name == "add" and isinstance(right.type, Tuple):
            return tuple_of(items + (tuple_fields(body, right) or []))
    if name == "pow" and expected == INT and {left.type, right.type} <= {INT, BOOL}:
        if right.constant == 2:
            body.discard(right)
            note_arithmetic(body, "mul", left, left)
            return by_row(body, "ojpack.square", node, left)
        name = "whole_pow"
    if name == "mod" and left.type == STR:
        raise Obstacle(
            "the format before `%` is not written out",
            "Put the format's text before the `%`, or use an f-string.",
        )
    return by_row(body, f"operator.{name}", node, left, right, expected=expected)


def _folded(name: str, left: Value, right: Value) -> Value | None:
    a, b = left.constant, right.constant
    if (
        type(a) is float
        and isinstance(b, int | float)
        and abs(b) < 2**53
        and name in _SAME_IN_CPP
    ):
        return literal(getattr(operator, name)(a, b))
    if type(a) is not int or type(b) is not int or name == "matmul":
        return None
    if (name in ("floordiv", "mod", "truediv") and not b) or (
        b < 0 and name in _BY_COUNT
    ):
        return None
    bits = {"pow": a.bit_length() * b, "lshift": a.bit_length() + b}.get(name, 0)
    if bits > _MOST_FOLDED_BITS:
        return None
    if max(a.bit_length(), b.bit_length()) > _MOST_FOLDED_BITS:
        return None
    result = getattr(operator, name)(a, b)
    # `MOD - 2` says more than its value does.
    is_named = any(each.text[:1].isalpha() and each.is_atom for each in (left, right))
    if is_named and fits_machine(result) and name in _SAME_IN_CPP:
        both = infix(left, _SAME_IN_CPP[name], right, INT)
        return replace(both, form=Form.SMALL, constant=result, is_atom=True)
    return literal(result)


_BY_COUNT = ("pow", "lshift", "rshift")
_SAME_IN_CPP = {"add": "+", "sub": "-", "mul": "*"}


def has_product(body: Body, node: ast.expr) -> bool:
    """Whether it is a sum of integers with a product in it, as `a * b + c` is."""
    if not isinstance(node, ast.BinOp) or NAMES[type(node.op)] not in _SAME_IN_CPP:
        return False
    if not body.copy.type_of(node.left) == body.copy.type_of(node.right) == INT:
        return False
    sides = (node.left, node.right)
    return isinstance(node.op, ast.Mult) or any(has_product(body, n) for n in sides)


def widened(body: Body, node: ast.expr) -> Value:
    """In 128 bits, so that `a * b % m` doesn't send the program to big integers."""
    if not isinstance(node, ast.BinOp) or not has_product(body, node):
        return converted(body, body.value(node), INT)
    name = NAMES[type(node.op)]
    left, right = body.in_order(
        partial(widened, body, n) for n in (node.left, node.right)
    )
    if folded := _folded(name, left, right):
        return folded
    if Form.WIDE not in (left.form, right.form):
        left = called("py::wide", [stored(body, left)], INT)
    return replace(infix(left, _SAME_IN_CPP[name], right, INT), form=Form.WIDE)


def remainder(body: Body, node: ast.BinOp) -> Value:
    steps = [partial(widened, body, node.left), partial(body.value, node.right)]
    left, right = body.in_order(steps)
    if left.form != Form.WIDE:
        return binary(body, "mod", node, INT, left, right)
    note_arithmetic(body, "mod", left, right)
    return infix(left, "%", converted(body, right, INT), INT).with_effects(
        Effect.RAISES
    )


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
        _each_case(body, [left, right], build, None)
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
    if isinstance(container.type, Union) and _splits(container) is not None:
        item = body.repeatable(item)
        return by_cases(body, container, lambda each: _contains(body, node, each, item))
    if result := special_method(body, "__contains__", node, container, item):
        return result
    if isinstance(container.type, Standard):
        return by_row(body, f"{container.type.name}.__contains__", node, item)
    if isinstance(container.type, Instance | Tuple):
        container = iterable(body, container, node)
    return by_row(body, "operator.contains", node, container, item)


_LOOKS = Effect.READS | Effect.READS_LOCAL


def item_at(
    body: Body, node: ast.AST, expected: Type | None, owner: Value, key: Value
) -> Value:
    if isinstance(owner.type, Union) and _splits(owner) is not None:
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
