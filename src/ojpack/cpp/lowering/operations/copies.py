"""Copies of instances, by the module `copy` or by the methods of a named tuple."""

from ojpack.analysis.values.types import (
    Container,
    Instance,
    Type,
    Union,
)
from ojpack.cpp.code.lines import Line, braced
from ojpack.cpp.code.literals import literal
from ojpack.cpp.code.values import Effect, Value, called
from ojpack.cpp.layout.kinds import DICTS, VIEWS, kind_of, types_within
from ojpack.cpp.lowering.operations.attributes import assign_field
from ojpack.cpp.lowering.operations.own_calls import Arguments
from ojpack.cpp.lowering.state.body import Body
from ojpack.cpp.lowering.state.conversions import stored, tuple_fields
from ojpack.cpp.lowering.state.displays import dict_of_values
from ojpack.cpp.lowering.state.program import Slot
from ojpack.cpp.refusal import Obstacle


def by_record_method(
    body: Body, name: str, record: Value, given: Arguments, expected: Type | None
) -> Value:
    assert isinstance(record.type, Instance)
    names = body.program.typed.fields(record.type.definition)
    if name == "_replace" and not given.positional and set(given.keywords) <= {*names}:
        made = shallow_copy(body, record)
        for field, value in given.keywords.items():
            assign_field(body, made, field, value)
        return made
    if name == "_asdict" and isinstance(expected, Container):
        pairs = zip(map(literal, names), tuple_fields(body, record) or [])
        return dict_of_values(body, expected, list(pairs))
    raise Obstacle(f"the C++ has no such call of `{name}`", "Name each field.")


def shallow_copy(body: Body, original: Value) -> Value:
    instance = original.type
    assert isinstance(instance, Instance)
    original = body.repeatable(original, "original")
    made = Value(body.fresh_name("copied"), instance, is_atom=True)
    body.emit(
        f"auto {made.text} = py::make<{body.program.spelling.struct(instance)}>();"
    )
    for slot in _slots(body, instance):
        text = f"{made.text}->{slot.name} = {original.tight()}->{slot.name};"
        body.emit(text, original.effects | Effect.READS)
    return made


def _slots(body: Body, instance: Instance) -> list[Slot]:
    program = body.program
    return [
        program.attribute(instance, name)
        for name, type_ in instance.attributes.items()
        if program.is_passed(type_) or program.is_unsure(instance, name)
    ]


def deep_copy(body: Body, original: Value) -> Value:
    _provide_for(body, original.type)
    return called("py::deepcopy", [stored(body, original)], original.type, Effect.READS)


def _provide_for(body: Body, whole: Type) -> None:
    """Give each class within it the member that the runtime's `deepcopy` calls."""
    for type_ in types_within(whole):
        if isinstance(type_, Instance):
            if type_ not in body.program.deeply_copied:
                _write_hook(body, type_)
        elif not _is_copyable(body, type_):
            raise Obstacle(
                f"the C++ can't make a deep copy of a {type_}",
                "Give the class a method that makes its copy.",
            )


def _is_copyable(body: Body, type_: Type) -> bool:
    """The runtime doesn't copy the keys of a dict or set."""
    if isinstance(type_, Container) and type_.kind in (*DICTS, "set", "frozenset"):
        return not any(isinstance(n, Instance) for n in types_within(type_.parts[0]))
    if isinstance(type_, Union) or body.program.spelling.is_known(type_):
        return True
    return kind_of(type_) not in (None, "iterator", "StringIO", "BytesIO", *VIEWS)


def _write_hook(body: Body, instance: Instance) -> None:
    program = body.program
    program.deeply_copied.add(instance)
    for name in sorted(program.classes.names_in(instance.definition)):
        variable = program.typed.class_attribute(instance.definition, name)
        is_shared = variable and isinstance(variable.type, Container | Instance)
        if is_shared and name in instance.attributes:
            raise Obstacle(
                f"a deep copy can't tell whether `{name}` is the class's own",
                "Give the class's variable and the instances' different names.",
            )
    lines = []
    for slot in _slots(body, instance):
        _provide_for(body, slot.type)
        source = f"original->{slot.name}"
        test = f"if ({source}.is_set) " * slot.is_checked
        source += ".value" * slot.is_checked
        lines.append(
            Line(f"{test}this->{slot.name} = py::copy_deeply({source}, copies);")
        )
    given = f"{body.spell(instance)} original, py::Copies& copies"
    head = Line(f"void py_deepcopy({given})", program.tree.origin(instance.definition))
    program.functions[instance].append((0, [*braced(head, lines), Line("")]))
