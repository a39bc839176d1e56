"""Turning a value into the C++ type that its place needs."""

from dataclasses import replace

from ojpack.analysis.values.types import (
    BOOL,
    FLOAT,
    INT,
    NEVER,
    NONE,
    Container,
    Instance,
    Method,
    Recursive,
    Tuple,
    Type,
    Union,
    members,
)
from ojpack.cpp.code.literals import NONE_VALUE, literal
from ojpack.cpp.code.values import (
    ANY_CALL,
    Binding,
    Effect,
    Form,
    Value,
    boolean,
    called,
    effects_of,
    infix,
    of_parts,
    prefixed,
)
from ojpack.cpp.layout.kinds import (
    NUMBER,
    is_optional,
    kind_of,
    narrows,
    types_within,
    widens,
    without_none,
)
from ojpack.cpp.layout.traits import may_run_methods
from ojpack.cpp.lowering.state.body import Body, NeverReturns
from ojpack.cpp.refusal import Obstacle


def stored(body: Body, value: Value) -> Value:
    """With the very C++ type that stores its Python type, for a template to deduce."""
    if value.form == Form.STORED:
        return value
    if value.form != Form.PARTS:
        made = called(body.spell(value.type), [value], value.type)
        return replace(made, constant=value.constant, is_atom=value.is_atom)
    if isinstance(value.type, Tuple) and value.parts:
        if not any(isinstance(part.type, Tuple) for part in value.parts[:1]) or (
            len(value.parts) > 1
        ):
            parts = [stored(body, part) for part in value.parts]
            return called("py::Tuple", parts, value.type)
    if isinstance(value.type, Method) and len(value.parts) > 1:
        raise Obstacle(
            "the C++ can't keep a decorated method as a value",
            "Call the method where it is named, or wrap the call in a lambda.",
        )
    parts = [stored(body, part) for part in value.parts]
    if body.program.spelling.is_known(value.type):
        parts = []
    text = f"{body.spell(value.type)}{{{', '.join(part.text for part in parts)}}}"
    return Value(text, value.type, effects=effects_of(parts))


def shared(body: Body, value: Value) -> Value:
    """`a = b = []` gives both names one list, so neither may get a copy."""
    if value.constant is not None or not body.program.is_passed(value.type):
        return value
    return replace(stored(body, value), is_fresh=False, parts=())


def assignable(body: Body, value: Value, to: Type) -> Value:
    """For a place of a known type, where C++ converts the simple cases by itself."""
    if to == NUMBER and value.type in (INT, FLOAT):
        return value
    if isinstance(to, Union) and value.type in members(to):
        if value.type in (NONE, without_none(to)) or not is_optional(to):
            return stored(body, value)
    value = converted(body, value, to)
    return value if value.form == Form.SMALL else stored(body, value)


def detached(body: Body, value: Value) -> Value:
    """A copy, for the right side of an assignment that may free the original.

    C++ assigns a tuple field by field. In `cur = cur[0].link`, storing the first field
    frees the node that holds the others.
    """
    type_ = without_none(value.type)
    plain = type_.container if isinstance(type_, Recursive) else type_
    has_fields = isinstance(plain, Tuple | Union) or kind_of(plain) == "defaultdict"
    may_own = any(isinstance(n, Instance | Recursive) for n in types_within(type_))
    if not (has_fields and may_own) or value.text.isidentifier():
        return value
    spelled = body.spell(value.type)
    is_new = value.text.startswith((f"{spelled}(", "py::Tuple("))
    return value if is_new else called(spelled, [value], value.type)


def converted(body: Body, value: Value, to: Type, may_copy: bool = False) -> Value:
    """The same Python value as a `to`. Narrowing a union is checked as it runs."""
    source = value.type
    if source == to:
        return value
    if to == NEVER:
        body.discard(value)
        raise NeverReturns
    may_copy = may_copy or value.is_fresh
    if source == NEVER:
        return called(f"py::convert<{body.spell(to)}>", [value], to)
    if isinstance(to, Union) and not isinstance(source, Union):
        if is_optional(to) and source != NONE:
            inner = converted(body, value, without_none(to), may_copy)
        else:
            member = _member_for(source, to, may_copy)
            inner = converted(body, value, member, may_copy)
        made = called(body.spell(to), [stored(body, inner)], to)
        return replace(made, is_atom=inner.is_atom)
    if isinstance(source, Union) and narrows(source, to):
        if to == NONE:
            body.discard(value)
            return NONE_VALUE
        if is_optional(source) and NONE not in members(to):
            return converted(body, unwrapped(value), to, may_copy)
        if not isinstance(to, Union):
            member = next(each for each in members(source) if narrows(each, to))
            return converted(body, as_member(body, value, member), to, may_copy)
    match source, to:
        case Recursive(container), _:
            return converted(
                body, called(body.spell(container), [value], container), to
            )
        case _, Recursive(container):
            return called(body.spell(to), [converted(body, value, container)], to)
        case Tuple(given), Tuple(wanted) if len(given) == len(wanted):
            if value.form == Form.PARTS:
                pairs = zip(value.parts, wanted)
                return of_parts(to, *(converted(body, *pair) for pair in pairs))
        case Container("list"), Container("list", (item,)) if value.parts:
            return list_of_values(body, item, list(value.parts))
    if not (widens(source, to, may_copy) or narrows(source, to)):
        raise mismatch(source, to)
    made = called(f"py::convert<{body.spell(to)}>", [stored(body, value)], to)
    return replace(made, is_fresh=may_copy)


def _member_for(source: Type, to: Union, may_copy: bool) -> Type:
    fitting = [each for each in members(to) if widens(source, each, may_copy)]
    fitting += [each for each in members(to) if narrows(source, each)]
    if not fitting:
        raise mismatch(source, to)
    return source if source in fitting else fitting[0]


def mismatch(source: Type, to: Type) -> Obstacle:
    return Obstacle(
        f"a value of type {source} is used here as {to}",
        "Give values of different types their own variables and containers.",
    )


def promoted(body: Body, value: Value, to: Type) -> Value:
    """As `converted`, but arithmetic may also turn a bool or an int into more."""
    if value.type == BOOL and BOOL not in members(to) and INT in members(to):
        if value.constant is not None:
            value = literal(int(value.constant))
        else:
            value = called("Int", [value], INT)
    if value.type in (BOOL, INT) and to == FLOAT:
        if value.form == Form.SMALL and value.constant is not None:
            return literal(float(value.constant))
        return called(
            "py::convert<double>", [stored(body, value)], FLOAT, Effect.RAISES
        )
    return converted(body, value, to, may_copy=True)


def list_of_values(body: Body, item: Type, values: list[Value]) -> Value:
    items = [assignable(body, each, item) for each in values]
    listed = f"{{{', '.join(each.text for each in items)}}}" if items else ""
    text = f"py::list<{body.spell(item)}>({listed})"
    type_, effects = Container("list", (item,)), effects_of(items)
    return Value(text, type_, effects=effects, parts=tuple(values), is_fresh=True)


def unwrapped(value: Value, for_attribute: bool = False) -> Value:
    """An optional value without its None, which raises an error."""
    type_ = without_none(value.type)
    inner = prefixed("*", value, type_)
    if for_attribute:
        inner = Value(f"{value.tight()}.attribute()", type_, effects=value.effects)
    return replace(inner, is_atom=value.is_atom, optional=value).with_effects(
        Effect.RAISES
    )


def as_member(body: Body, value: Value, member: Type) -> Value:
    if member == NONE:
        return NONE_VALUE
    if is_optional(value.type):
        value = unwrapped(value)
    if value.type == member:
        return value
    if body.program.spelling.is_known(member) and value.is_atom:
        return of_parts(member)
    inner = called(f"py::as<{body.spell(member)}>", [value], member)
    return replace(inner, is_atom=value.is_atom)


def is_member(body: Body, value: Value, member: Type) -> Value:
    """`value` is a union that may be written twice."""
    is_none = Value(f"{value.tight()}.is_none()", BOOL, effects=value.effects)
    if member == NONE:
        return is_none
    if not is_optional(value.type):
        return called(f"py::is<{body.spell(member)}>", [value], BOOL)
    has_value = prefixed("!", is_none, BOOL)
    if without_none(value.type) == member:
        return has_value
    return infix(has_value, "&&", is_member(body, unwrapped(value), member), BOOL)


def truth(body: Body, value: Value) -> Value:
    if value.type == BOOL:
        return value
    if value.constant is not None:
        return boolean(bool(value.constant))
    if value.type == INT:
        return infix(value, "!=", literal(0), BOOL)
    if isinstance(value.type, Union):
        is_object = (_is_always_true(body, each) for each in members(value.type))
        if is_optional(value.type) and sum(is_object) == len(value.type.members) - 1:
            is_none = Value(f"{value.tight()}.is_none()", BOOL, effects=value.effects)
            return prefixed("!", is_none, BOOL)
    elif value.type == NONE or _is_always_true(body, value.type):
        body.discard(value)
        return boolean(value.type != NONE)
    effects = ANY_CALL if may_run_methods(value.type) else Effect.READS
    return called("py::truth", [stored(body, value)], BOOL, effects)


def _is_always_true(body: Body, type_: Type) -> bool:
    if isinstance(type_, Instance):
        defines = body.program.classes.defines
        return not any(defines(type_.definition, n) for n in ("__bool__", "__len__"))
    return kind_of(type_) in (None, "iterator", "slice") and not isinstance(
        type_, Recursive
    )


def tuple_fields(body: Body, value: Value) -> list[Value] | None:
    """The items of a tuple of known length, or of a named tuple."""
    type_ = value.type
    if isinstance(type_, Tuple):
        if value.form == Form.PARTS:
            return list(value.parts)
        whole = body.repeatable(value, "items")
        return [
            replace(called(f"py::get<{position}>", [whole], part), is_atom=True)
            for position, part in enumerate(type_.parts)
        ]
    record = body.program.classes.record(type_) if isinstance(type_, Instance) else None
    if record and record.is_tuple:
        return record_fields(body, value, [field.name for field in record.fields])
    return None


def record_fields(body: Body, value: Value, names: list[str]) -> list[Value]:
    assert isinstance(value.type, Instance)
    whole = body.repeatable(value, "record")
    slots = [body.program.attribute(value.type, name) for name in names]
    return [
        Value(
            f"{whole.tight()}->{slot.name}{'.attribute()' * slot.is_checked}",
            slot.type,
            Binding.POSTFIX,
            whole.effects,
            is_atom=True,
        )
        for slot in slots
    ]


def tuple_of(values: list[Value]) -> Value:
    return of_parts(Tuple(tuple(each.type for each in values)), *values)
