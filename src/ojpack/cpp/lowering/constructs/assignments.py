"""Giving a value to a target: a name, an attribute, an item, or several of them."""

import ast
from collections.abc import Callable
from functools import partial

from ojpack.analysis.values.types import (
    NEVER,
    Container,
    Instance,
    Tuple,
    Type,
    Union,
)
from ojpack.cpp.code.literals import NONE_VALUE
from ojpack.cpp.code.unused import mark
from ojpack.cpp.code.values import Effect, Form, Value, called
from ojpack.cpp.layout.kinds import (
    DICTS,
    SLICE,
    is_optional,
    item_of,
    joined,
    kind_of,
    list_of,
)
from ojpack.cpp.lowering.operations.attributes import assign_attribute
from ojpack.cpp.lowering.operations.iteration import iterable, loop_range
from ojpack.cpp.lowering.operations.own_calls import special_method
from ojpack.cpp.lowering.operations.rows import by_row
from ojpack.cpp.lowering.operations.subscripts import slice_bounds, slice_value
from ojpack.cpp.lowering.state.body import Body, PythonRaises
from ojpack.cpp.lowering.state.branching import by_cases
from ojpack.cpp.lowering.state.conversions import (
    list_of_values,
    tuple_fields,
    unwrapped,
)
from ojpack.cpp.lowering.state.displays import exactly, taking
from ojpack.cpp.lowering.state.variables import (
    bind,
    is_local,
    is_stored,
    needs_declaring,
    place,
    read,
)
from ojpack.cpp.refusal import Obstacle


def subscript_parts(body: Body, node: ast.Subscript) -> list[Callable[[], Value]]:
    """The container, and then the key or the three bounds of a slice."""
    key = node.slice
    parts = [key.lower, key.upper, key.step] if isinstance(key, ast.Slice) else [key]
    return [
        partial(body.value, part) if part else lambda: NONE_VALUE
        for part in (node.value, *parts)
    ]


def assign(body: Body, target: ast.expr, value: Value) -> None:
    match target:
        case ast.Name():
            bind(body, body.copy.variable(target), value)
        case ast.Attribute(owner):
            value, held = body.in_order([lambda: value, partial(body.value, owner)])
            assign_attribute(body, held, target, value)
        case ast.Subscript():
            value, *parts = body.in_order(
                [lambda: value, *subscript_parts(body, target)]
            )
            change_item(body, "set", target, *parts, value)
        case ast.Tuple(targets) | ast.List(targets):
            _unpack(body, targets, value, target)


def change_item(
    body: Body, verb: str, node: ast.Subscript, owner: Value, *rest: Value
) -> None:
    """`verb` is "set" or "del"."""
    is_slice = isinstance(node.slice, ast.Slice)
    if isinstance(owner.type, Union) and not is_optional(owner.type):
        rest = tuple(map(body.repeatable, rest))

    if isinstance(rest[0].type, Union) and SLICE in rest[0].type.members:
        owner, others = body.repeatable(owner), list(map(body.repeatable, rest[1:]))

        def change_at(key: Value) -> Value:
            change_item(body, verb, node, owner, key, *others)
            return NONE_VALUE

        by_cases(body, rest[0], change_at)
        return

    def change(owner: Value) -> Value:
        given, name = list(rest), verb + ("slice" if is_slice else "item")
        if is_slice and isinstance(owner.type, Instance):
            given[:3], name = [slice_value(body, node, rest[:3])], f"{verb}item"
        elif rest[0].type == SLICE and kind_of(owner.type) not in (None, *DICTS):
            given[:1], name = slice_bounds(body, node, rest[0]), f"{verb}slice"
        result = special_method(body, f"__{name}__", node, owner, *given)
        body.discard(result or by_row(body, f"operator.{name}", node, owner, *given))
        return NONE_VALUE

    by_cases(body, owner, change)


def _unpack(body: Body, targets: list[ast.expr], value: Value, node: ast.expr) -> None:
    if is_optional(value.type):
        value = unwrapped(value)
    stars = [i for i, target in enumerate(targets) if isinstance(target, ast.Starred)]
    is_written_out = value.form == Form.PARTS or isinstance(value.type, Instance)
    if (is_written_out or stars) and (fields := tuple_fields(body, value)) is not None:
        if stars:
            fields = _with_starred_list(body, fields, stars[0], len(targets))
        _assign_each(body, [_unstarred(each) for each in targets], fields)
        return
    if isinstance(value.type, Tuple):
        types = list(value.type.parts)
        _check_count(len(types), len(targets))
    else:
        value = iterable(body, value, node)
        types = [item_of(value.type) or NEVER] * len(targets)
        if stars:
            types[stars[0]] = list_of(types[0])
            unpack = f"py::unpack_star<{stars[0]}, {len(targets) - stars[0] - 1}>"
            value = called(unpack, [value], value.type, taking(value))
        else:
            value = exactly(body, value, len(targets))
    if not targets:
        body.discard(value)
        return
    declarator, finish = _structured(body, [_unstarred(n) for n in targets], types)
    body.emit(f"{declarator} = {value.text};", value.effects)
    finish()


def _unstarred(target: ast.expr) -> ast.expr:
    return target.value if isinstance(target, ast.Starred) else target


def _check_count(given: int, wanted: int) -> None:
    if given > wanted:
        raise PythonRaises(
            "ValueError", f"too many values to unpack (expected {wanted})"
        )
    if given < wanted:
        text = f"not enough values to unpack (expected {wanted}, got {given})"
        raise PythonRaises("ValueError", text)


def _with_starred_list(
    body: Body, fields: list[Value], at: int, count: int
) -> list[Value]:
    if len(fields) < count - 1:
        counts = f"expected at least {count - 1}, got {len(fields)}"
        raise PythonRaises("ValueError", f"not enough values to unpack ({counts})")
    end = at + len(fields) - count + 1
    item = joined(each.type for each in fields[at:end])
    return [*fields[:at], list_of_values(body, item, fields[at:end]), *fields[end:]]


def _assign_each(body: Body, targets: list[ast.expr], values: list[Value]) -> None:
    """Python has every value before it stores the first, as a swap needs."""
    _check_count(len(values), len(targets))
    statement = body.index.statement(targets[0]) if targets else None
    ready = []
    for position, value in enumerate(values):
        is_safe = all(
            _is_unseen(body, each, value, statement) for each in targets[:position]
        )
        ready.append(value if is_safe else body.held(value))
    for target, value in zip(targets, ready):
        assign(body, target, value)


def _is_unseen(
    body: Body, target: ast.expr, value: Value, statement: ast.stmt | None
) -> bool:
    """Whether `value` is the same after `target` is stored."""
    if not value.effects:
        return True
    if not isinstance(target, ast.Name) or not isinstance(statement, ast.Assign):
        return False
    names = (each for each in ast.walk(statement.value) if isinstance(each, ast.Name))
    if body.program.catches_errors or any(each.id == target.id for each in names):
        return False
    # A function may read a shared variable, though the statement doesn't name it.
    return is_local(body, body.copy.variable(target)) or not (
        Effect.WRITES in value.effects
        or any(map(body.copy.callees, ast.walk(statement.value)))
    )


def _structured(
    body: Body, targets: list[ast.expr], types: list[Type]
) -> tuple[str, Callable[[], None]]:
    """`auto [a, b]`, and what assigns the targets that it can't declare itself."""
    names, later = [], []
    for target, type_ in zip(targets, types):
        # C++ lambdas can't borrow a structured binding everywhere yet.
        if _can_declare(body, target, type_) and not _is_borrowed(body, target):
            names.append(body.new_local(body.copy.variable(target)).name)
        else:
            names.append(name := _temporary_for(body, target))
            later.append((target, Value(name, type_, is_atom=True)))

    def finish() -> None:
        for target, value in later:
            assign(body, target, body.result(value))

    return f"{mark(*names)}auto [{', '.join(names)}]", finish


def _temporary_for(body: Body, target: ast.expr) -> str:
    if isinstance(target, ast.Name) and target.id.isascii() and target.id.strip("_"):
        return body.fresh_name(f"new_{target.id.strip('_')}".replace("__", "_"))
    return body.fresh_name("item")


def _can_declare(body: Body, target: ast.expr, type_: Type) -> bool:
    if not isinstance(target, ast.Name):
        return False
    variable = body.copy.variable(target)
    if variable.type != type_ or variable in body.program.variables.checked:
        return False
    is_unread = is_local(body, variable) and variable not in body.program.variables.read
    return is_unread or needs_declaring(body, variable)


def _is_borrowed(body: Body, target: ast.expr) -> bool:
    return body.copy.variable(target).symbol in body.program.closures.borrowed


def for_each(
    body: Body, target: ast.expr, items: Value, node: ast.AST, inner: Callable[[], None]
) -> None:
    """A C++ `for`, whose body `inner` writes."""
    items = _unpacking_rows(loop_range(body, items, node), target)
    item = item_of(items.type) or NEVER
    with body.nested() as block:
        match target:
            case _ if item == NEVER:
                declarator = f"[[maybe_unused]] auto&& {body.fresh_name('item')}"
                body.cut_off()
            case ast.Name() if _can_declare(body, target, item):
                slot = body.new_local(body.copy.variable(target))
                declarator = f"{mark(slot.name)}{body.spell(item)} {slot.name}"
            case ast.Tuple(targets) | ast.List(targets) if _is_plain(targets, item):
                assert isinstance(item, Tuple)
                declarator, finish = _structured(body, targets, list(item.parts))
                finish()
            case _:
                name = _temporary_for(body, target)
                declarator = f"{mark(name)}{body.spell(item)} {name}"
                assign(body, target, body.result(Value(name, item, is_atom=True)))
        if item != NEVER:
            inner()
    effects = items.effects | taking(items)
    body.emit_block(f"for ({declarator} : {items.text})", block, effects)


def _unpacking_rows(items: Value, target: ast.expr) -> Value:
    """For `for a, b in rows`, where each row is a list: the rows as pairs."""
    match items.type, target:
        case Container("list", (Container("list" | "tuple", (cell,)),)), ast.Tuple(
            names
        ):
            row = Tuple((cell,) * len(names))
            if cell != NEVER and _is_plain(names, row):
                unpack = f"py::unpack_each<{len(names)}>"
                return called(unpack, [items], list_of(row), taking(items))
    return items


def _is_plain(targets: list[ast.expr], item: Type) -> bool:
    has_star = any(isinstance(each, ast.Starred) for each in targets)
    return (
        isinstance(item, Tuple) and 0 < len(item.parts) == len(targets) and not has_star
    )


def delete(body: Body, target: ast.expr) -> None:
    match target:
        case ast.Subscript():
            change_item(
                body, "del", target, *body.in_order(subscript_parts(body, target))
            )
        case ast.Tuple(targets) | ast.List(targets):
            for each in targets:
                delete(body, each)
        case ast.Name():
            if is_stored(body, variable := body.copy.variable(target)):
                body.discard(read(body, variable))
                slot, held = place(body, variable)
                text = (
                    f"{held.text}.reset();"
                    if slot.is_checked
                    else f"{held.text} = {{}};"
                )
                body.emit(text, Effect.WRITES | Effect.REBINDS_LOCAL)
        case _:
            raise Obstacle("the C++ can't delete an attribute", "Set it to None.")
