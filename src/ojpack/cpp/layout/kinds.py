"""Questions about types that decide how C++ holds and converts their values."""

from collections.abc import Iterable, Iterator

from ojpack.analysis.values.types import (
    BOOL,
    BYTES,
    FLOAT,
    INT,
    NEVER,
    NONE,
    RANGE,
    STR,
    Container,
    Plain,
    Recursive,
    Tuple,
    Type,
    Union,
    members,
    union,
)

NUMBER = union([INT, FLOAT])
NUMBERS = frozenset([INT, BOOL, FLOAT])
BYTEARRAY = Plain("bytearray")
SLICE = Plain("slice")
# What `except ... as error` binds, whichever class was raised.
EXCEPTION = Plain("Exception")
DICTS = ("dict", "defaultdict", "Counter", "OrderedDict")
VIEWS = ("keys", "values", "items")


def list_of(item: Type) -> Container:
    return Container("list", (item,))


def iterator_of(item: Type) -> Container:
    return Container("iterator", (item,))


def kind_of(type_: Type) -> str | None:
    """The builtin class, as the library's rows name it."""
    match type_:
        case Plain(name) | Container(name):
            return name
        case Tuple():
            return "tuple"
    return None


def is_optional(type_: Type) -> bool:
    return isinstance(type_, Union) and NONE in type_.members


def without_none(type_: Type) -> Type:
    return union(member for member in members(type_) if member != NONE)


def item_of(type_: Type) -> Type | None:
    """What iterating over a builtin type gives, or None if it is no iterable."""
    match type_:
        case Container("items", parts):
            return Tuple(parts)
        case Container("values", (_, value)):
            return value
        case Container(_, parts):
            return parts[0]
        case Tuple(parts):
            return joined(parts)
    if type_ in (RANGE, BYTES, BYTEARRAY):
        return INT
    return STR if type_ == STR else None


def joined(types: Iterable[Type]) -> Type:
    """One type for all, in which tuples and containers of one kind are merged."""
    merged: dict[object, Type] = {}
    for member in (member for each in types for member in members(each)):
        plain = member.container if isinstance(member, Recursive) else member
        key = kind_of(plain) or member
        merged[key] = _merged(merged[key], member) if key in merged else member
    return union(merged.values())


def _merged(a: Type, b: Type) -> Type:
    if a == b:
        return a
    if isinstance(a, Recursive) or isinstance(b, Recursive):
        return a if isinstance(a, Recursive) else b
    assert isinstance(a, Container | Tuple) and isinstance(b, Container | Tuple)
    parts = tuple(map(joined, zip(a.parts, b.parts)))
    if isinstance(a, Container) and isinstance(b, Container):
        return Container(a.kind, parts)
    if type(a) is type(b) and len(a.parts) == len(b.parts):
        return Tuple(parts)
    return Container("tuple", (joined([*a.parts, *b.parts]),))


def widens(source: Type, to: Type, may_copy: bool = False) -> bool:
    """Whether every value of `source` is one of `to`.

    A `list[int]` is a `list[int | float]` only as a copy, which `may_copy` allows.
    """
    if source in (to, NEVER):
        return True
    match source, to:
        case Union(), _:
            return all(widens(member, to, may_copy) for member in members(source))
        case _, Union():
            return any(widens(source, member, may_copy) for member in members(to))
        case Recursive(container), _:
            return container == to
        case _, Recursive(container):
            return widens(source, container, may_copy)
        case Tuple(given), Tuple(wanted) if len(given) == len(wanted):
            return all(widens(*pair, may_copy) for pair in zip(given, wanted))
        case Tuple(given), Container("tuple", (item,)):
            return all(widens(each, item, may_copy) for each in given)
        case Container(kind, given), Container(other, wanted) if kind == other:
            if kind in (*VIEWS, "array"):  # the runtime has no such copy of these
                return False
            is_copyable = may_copy or kind in ("tuple", "frozenset", "iterator")
            return is_copyable and all(map(widens, given, wanted))
    return False


def narrows(source: Type, to: Type) -> bool:
    """Whether a value of `source` may be one of `to`, which a check can tell."""
    if widens(source, to):
        return True
    match source, to:
        case (Union(), _) | (_, Union()):
            return any(narrows(a, b) for a in members(source) for b in members(to))
        case Tuple(given), Tuple(wanted) if len(given) == len(wanted):
            return all(map(narrows, given, wanted))
        case Tuple(given), Container("tuple", (item,)):
            return all(narrows(each, item) for each in given)
        case Container("tuple", (item,)), Tuple(wanted):
            return all(narrows(item, each) for each in wanted)
        case Container("tuple" | "iterator" as kind, (a,)), Container(other, (b,)):
            return kind == other and narrows(a, b)
    return False


def types_within(type_: Type) -> Iterator[Type]:
    """The type itself, and all that it is made of, but not an instance's attributes."""
    yield type_
    if isinstance(type_, Union | Container | Tuple):
        for part in members(type_) if isinstance(type_, Union) else type_.parts:
            yield from types_within(part)
