"""`isinstance` and `type`, which the types mostly decide before the program runs."""

from functools import reduce

from ojpack.analysis.values.types import (
    BOOL,
    Class,
    Instance,
    Recursive,
    Standard,
    Type,
    members,
)
from ojpack.cpp.code.values import (
    Value,
    boolean,
    infix,
    of_parts,
)
from ojpack.cpp.layout.classes import SET_MARK
from ojpack.cpp.layout.kinds import (
    DICTS,
    kind_of,
)
from ojpack.cpp.lowering.state.body import Body
from ojpack.cpp.lowering.state.conversions import (
    is_member,
    tuple_fields,
)
from ojpack.cpp.refusal import Obstacle

_PLAIN_CLASSES = """bool float str bytes bytearray list tuple set frozenset range
    slice""".split()
_ANY_SET = "collections.abc.Set"
_CLASSES: dict[str, tuple[str, ...]] = {
    "builtins.int": ("int", "bool"),
    "builtins.dict": DICTS,
    "builtins.NoneType": ("None",),
    **{f"builtins.{kind}": (kind,) for kind in _PLAIN_CLASSES},
    **{f"collections.{kind}": (kind,) for kind in ("deque", *DICTS[1:])},
    "array.array": ("array",),
    _ANY_SET: ("set", "frozenset", "keys", "items"),
}


def class_of(body: Body, value: Value) -> Value:
    body.discard(value)
    if isinstance(value.type, Instance):
        return of_parts(Class(value.type.definition, value.type.name))
    kind = kind_of(value.type)
    for name, kinds in _CLASSES.items():
        if kind == kinds[0]:
            return of_parts(Standard(name))
    raise Obstacle(f"the C++ has no class for a {value.type}", "Use `isinstance`.")


def is_instance(body: Body, value: Value, classes: Value) -> Value:
    wanted = [each.type for each in tuple_fields(body, classes) or [classes]]
    found = [n for n in members(value.type) if any(_is_a(body, n, w) for w in wanted)]
    if len(found) in (0, len(members(value.type))):
        body.discard(value)
        return boolean(bool(found))
    value = body.repeatable(value)
    tests = (is_member(body, value, member) for member in found)
    return reduce(lambda a, b: infix(a, "||", b, BOOL), tests)


def _is_a(body: Body, type_: Type, class_: Type) -> bool:
    if isinstance(type_, Recursive):
        type_ = type_.container
    if isinstance(class_, Class):
        if not isinstance(type_, Instance):
            return False
        bases = body.program.classes.own_bases(type_.definition)
        return class_.definition in (type_.definition, *bases)
    if class_ == Standard("builtins.object"):
        return True
    if not isinstance(class_, Standard) or class_.name not in _CLASSES:
        raise Obstacle(
            f"the C++ can't tell whether a value is a {class_}",
            "Test for a builtin class, or for one of your own.",
        )
    if isinstance(type_, Instance):
        if class_.name == _ANY_SET:
            return body.program.classes.defines(type_.definition, SET_MARK)
        record = body.program.classes.record(type_)
        return class_.name == "builtins.tuple" and bool(record and record.is_tuple)
    return kind_of(type_) in _CLASSES[class_.name]
