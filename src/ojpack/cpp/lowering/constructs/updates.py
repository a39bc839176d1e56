"""`target += value` and its kin."""

import ast
from functools import partial

from ojpack.analysis.values.types import (
    BOOL,
    FLOAT,
    INT,
    NEVER,
    NONE,
    STR,
    Container,
    Instance,
    Recursive,
    Type,
    Union,
    members,
)
from ojpack.cpp.code.values import Effect, Value, effects_of
from ojpack.cpp.layout.kinds import (
    DICTS,
    is_optional,
    kind_of,
    types_within,
)
from ojpack.cpp.lowering.constructs.assignments import change_item, subscript_parts
from ojpack.cpp.lowering.operations.attributes import (
    assign_attribute,
    attribute,
    attribute_name,
)
from ojpack.cpp.lowering.operations.foreseen_errors import handler_label
from ojpack.cpp.lowering.operations.iteration import iterable
from ojpack.cpp.lowering.operations.needs import note_arithmetic
from ojpack.cpp.lowering.operations.operators import NAMES, binary
from ojpack.cpp.lowering.operations.own_calls import special_method
from ojpack.cpp.lowering.operations.rows import applied, best_fit, by_row
from ojpack.cpp.lowering.operations.subscripts import item_at, slice_of
from ojpack.cpp.lowering.state.body import Body, NeverReturns
from ojpack.cpp.lowering.state.branching import by_cases
from ojpack.cpp.lowering.state.conversions import converted, unwrapped
from ojpack.cpp.lowering.state.variables import (
    bind,
    is_local,
    is_stored,
    read,
)

_SYMBOLS = {
    **{"add": "+", "sub": "-", "mul": "*", "mod": "%", "lshift": "<<", "rshift": ">>"},
    **{"and_": "&", "or_": "|", "xor": "^"},
}
# For each type of target, the operators that C++ can apply in place, and to what.
_IN_PLACE: dict[Type, tuple[list[str], tuple[Type, ...]]] = {
    INT: (list(_SYMBOLS), (INT, BOOL)),
    FLOAT: (["add", "sub", "mul"], (FLOAT,)),
    STR: (["add"], (STR,)),
}
_SETS_AND_COUNTERS = ("set", "Counter")
_SEQUENCES = ("list", "deque", "bytearray", "array")
_CHANGED_IN_PLACE = {
    "add": (*_SEQUENCES, "Counter"),
    "mul": _SEQUENCES,
    "sub": _SETS_AND_COUNTERS,
    "and": _SETS_AND_COUNTERS,
    "or": ("set", *DICTS),
    "xor": ("set",),
}


def update(body: Body, statement: ast.AugAssign) -> None:
    """The target's parts are evaluated once."""
    target, name = statement.target, NAMES[type(statement.op)]
    parts: list[Value] = []
    if isinstance(target, ast.Attribute):
        parts = [body.value(target.value)]
    elif isinstance(target, ast.Subscript):
        parts = body.in_order(subscript_parts(body, target))
    try:
        with body.aside() as block:
            operand = body.value(statement.value)
    except NeverReturns:
        body.splice(block)
        raise
    changes = block.effects | operand.effects
    is_quiet = not changes & (Effect.WRITES | Effect.REBINDS_LOCAL)
    if not block.lines and _updates_in_place(body, statement, parts, operand, is_quiet):
        return
    parts = [
        body.repeatable(n) if is_quiet and n.is_atom else body.held(n) for n in parts
    ]

    def computed() -> Value:
        body.splice(block)
        return operand

    unheld = _current(body, target, parts)
    current, operand = body.in_order([lambda: unheld, computed])
    expected = body.copy.type_of(target)
    if current.type == NEVER:
        body.discard(current)
        raise NeverReturns
    if isinstance(current.type, Union) and any(
        map(_may_change_in_place, members(current.type))
    ):
        operand = body.repeatable(operand)
        build = partial(_updated, body, name, statement, expected, operand)
        result = by_cases(body, current, build, expected)
    else:
        result = _updated(body, name, statement, expected, operand, current)
    # In `items += [f()]`, the list is held if `f` may give `items` another one.
    if result is unheld and unheld.is_atom and not isinstance(target, ast.Subscript):
        return
    if isinstance(target, ast.Name):
        bind(body, body.copy.variable(target), result)
    elif isinstance(target, ast.Attribute):
        assign_attribute(body, parts[0], target, result)
    else:
        assert isinstance(target, ast.Subscript)
        is_safe = Effect.WRITES not in result.effects
        change_item(
            body, "set", target, *parts, result if is_safe else body.held(result)
        )


def _may_change_in_place(type_: Type) -> bool:
    return type_ not in (INT, FLOAT, BOOL, STR, NONE)


def _current(body: Body, target: ast.expr, parts: list[Value]) -> Value:
    match target:
        case ast.Attribute():
            return attribute(body, parts[0], target, None)
        case ast.Subscript(slice=ast.Slice()):
            return slice_of(body, target, None, *parts)
        case ast.Subscript():
            return item_at(body, target, None, *parts)
    return read(body, body.copy.variable(target))


def _updated(
    body: Body, name: str, node: ast.AST, expected: Type, operand: Value, current: Value
) -> Value:
    word = name.rstrip("_")
    if isinstance(current.type, Recursive):
        current = converted(body, current, current.type.container)
    if result := special_method(body, f"__i{word}__", node, current, operand):
        return result
    if kind_of(current.type) in _CHANGED_IN_PLACE.get(word, ()):
        # An iterator runs the program's code, which may replace the target.
        is_lazy = kind_of(operand.type) in ("iterator", None)
        held = body.held(current) if is_lazy else body.repeatable(current)
        if word == "add" and _is_one_item(operand, current.type):
            body.discard(by_row(body, "list.append", node, held, *operand.parts))
            return held
        if (
            current.type != operand.type
            and word == "add"
            and kind_of(current.type) != "Counter"
        ):
            operand = iterable(body, operand, node)
        result = by_row(body, f"operator.i{word}", node, held, operand)
        body.discard(result)
        return held
    return binary(body, name, node, expected, current, operand)


def _is_one_item(operand: Value, container: Type) -> bool:
    """As in `queue += [item]`, which needs no list for the item."""
    is_written_out = kind_of(operand.type) in ("list", "tuple") and operand.parts
    types = tuple(each.type for each in operand.parts)
    return bool(is_written_out) and container == Container("list", types)


def _updates_in_place(
    body: Body,
    statement: ast.AugAssign,
    parts: list[Value],
    operand: Value,
    is_quiet: bool,
) -> bool:
    """Write it with C++'s own `+=`, which evaluates its right side first."""
    target, name = statement.target, NAMES[type(statement.op)]
    if isinstance(target, ast.Name):
        variable = body.copy.variable(target)
        if not is_stored(body, variable) or variable.type not in _IN_PLACE:
            return False
        place = read(body, variable)
        effect = Effect.REBINDS_LOCAL if is_local(body, variable) else Effect.WRITES
    elif isinstance(target, ast.Attribute):
        owner = unwrapped(parts[0], True) if is_optional(parts[0].type) else parts[0]
        if not isinstance(owner.type, Instance) or body.program.classes.is_read_only(
            owner.type
        ):
            return False
        if attribute_name(body, target) not in owner.type.attributes:
            return False
        place, effect = attribute(body, owner, target, None), Effect.WRITES
    else:
        arguments: dict[int | str, Value] = dict(enumerate(parts))
        fit = len(parts) == 2 and best_fit(
            body, "operator.place", arguments, target, None
        )
        if not fit or fit.result not in _IN_PLACE or not is_quiet:
            return False
        if any(handler_label(body, target, n) for n in ("KeyError", "IndexError")):
            return False
        with body.aside() as block:
            place, effect = applied(body, fit, arguments, target), Effect.WRITES
        # A defaultdict gets the key before the right side runs, which may see that.
        seen = (body.copy.type_of(node) for node in ast.walk(statement.value))
        is_seen = any(parts[0].type in types_within(type_) for type_ in seen)
        if block.lines or (is_seen and kind_of(parts[0].type) == "defaultdict"):
            return False
    names, operands = _IN_PLACE.get(place.type, ([], ()))
    if name not in names or operand.type not in operands:
        return False
    before = (
        Effect.READS | Effect.RAISES | effects_of(parts) if parts else place.effects
    )
    if body.conflict(before, operand.effects):
        return False
    body.program.traits.operations.add(f"iadd:{place.type}")
    if place.type == INT:
        note_arithmetic(body, name, place, operand)
    effects = place.effects | operand.effects | effect
    body.emit(f"{place.text} {_SYMBOLS[name]}= {operand.text};", effects)
    return True
