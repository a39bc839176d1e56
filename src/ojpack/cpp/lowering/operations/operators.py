"""Arithmetic, and the names of all operators."""

import ast
import operator
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ojpack.analysis.values.types import (
    BOOL,
    INT,
    STR,
    Instance,
    Tuple,
    Type,
    Union,
    members,
)
from ojpack.cpp.code.literals import fits_machine, literal
from ojpack.cpp.code.values import (
    Effect,
    Form,
    Value,
    called,
    infix,
)
from ojpack.cpp.lowering.operations.needs import note_arithmetic
from ojpack.cpp.lowering.operations.own_calls import special_method
from ojpack.cpp.lowering.operations.rows import by_row
from ojpack.cpp.lowering.state.body import Body
from ojpack.cpp.lowering.state.branching import by_cases
from ojpack.cpp.lowering.state.conversions import (
    converted,
    stored,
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
_MOST_FOLDED_BITS = 200


def first_to_split(*values: Value) -> int | None:
    """The first union among them whose members need code of their own."""
    for position, value in enumerate(values):
        if isinstance(value.type, Union):
            if any(isinstance(n, Instance | Tuple) for n in members(value.type)):
                return position
    return None


def each_case(
    body: Body, values: list[Value], build: Callable[..., Value], expected: Type | None
) -> Value | None:
    if (position := first_to_split(*values)) is None:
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
        each_case(body, [operand], build, None)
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
        each_case(body, [left, right], build, expected)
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
