"""The members by which the runtime compares, hashes and prints an instance."""

from functools import partial

from ojpack.analysis.values.types import BOOL, INT, STR, Instance
from ojpack.cpp.code.lines import Line, braced
from ojpack.cpp.code.literals import literal
from ojpack.cpp.code.unused import resolved
from ojpack.cpp.code.values import Value, called, negated
from ojpack.cpp.layout.classes import Record
from ojpack.cpp.layout.spelling import UnknownType
from ojpack.cpp.lowering.constructs.expressions import short_circuit
from ojpack.cpp.lowering.functions import FunctionBody
from ojpack.cpp.lowering.operations.comparisons import MIRRORED, comparison
from ojpack.cpp.lowering.operations.formatting import concatenated, formatted
from ojpack.cpp.lowering.operations.own_calls import special_method
from ojpack.cpp.lowering.state.body import Body
from ojpack.cpp.lowering.state.conversions import (
    assignable,
    promoted,
    record_fields,
    stored,
    truth,
    tuple_of,
)
from ojpack.cpp.lowering.state.program import Program
from ojpack.cpp.refusal import Obstacle

_COMPARISONS = ("eq", "lt", "gt", "le", "ge")
_LAST = 10**9


def write_hooks(program: Program, instance: Instance) -> None:
    results = {"hash": INT, "repr": STR, "str": STR}
    for name in (*_COMPARISONS, "hash", "bool", "repr", "str"):
        body = FunctionBody(program, program.typed.module, instance)
        body.origin = program.tree.origin(instance.definition)
        spelled, type_ = body.spell(instance), results.get(name, BOOL)
        own = Value(f"{spelled}(this)", instance, is_atom=True)
        other = Value(body.scoped_name("other"), instance, is_atom=True)
        try:
            with body.nested() as block:
                if value := _hook(body, name, own, other):
                    value = (
                        truth(body, value)
                        if type_ == BOOL
                        else promoted(body, value, type_)
                    )
                    body.emit(f"return {assignable(body, value, type_).text};")
        except (Obstacle, UnknownType) as obstacle:
            program.note(obstacle, instance.definition)
        else:
            if block.lines:
                given = f"{spelled} {other.text}" if name in _COMPARISONS else ""
                head = Line(f"{body.spell(type_)} py_{name}({given})", body.origin)
                lines = resolved(braced(head, block.lines))
                program.functions[instance].append((_LAST, [Line(""), *lines]))


def _hook(body: Body, name: str, own: Value, other: Value) -> Value | None:
    instance = own.type
    assert isinstance(instance, Instance)

    def by_method(word: str, *values: Value) -> Value | None:
        if f"__{word}__" not in instance.special_methods:
            return None
        return special_method(body, f"__{word}__", instance.definition, *values)

    classes = body.program.classes
    if name in ("le", "gt", "ge") and classes.derives_order(instance, f"__{name}__"):
        return _derived(body, name, by_method("lt", own, other), own, other)
    if name in _COMPARISONS:
        result = by_method(name, own, other) or by_method(MIRRORED[name], other, own)
    else:
        result = by_method(name, own) or (
            by_method("len", own) if name == "bool" else None
        )
    if result is None and (record := body.program.classes.record(instance)):
        return _of_record(body, record, name, own, other)
    return result


def _derived(
    body: Body, name: str, lt: Value | None, own: Value, other: Value
) -> Value | None:
    """As `total_ordering` derives it from `__lt__`."""
    if lt is None:
        return None
    assert isinstance(own.type, Instance)
    node, is_less = own.type.definition, truth(body, lt)
    if name == "ge":
        return negated(is_less)
    is_equal = partial(comparison, body, "eq", node, own, other)
    is_at_most = short_circuit(body, is_less, False, lambda: truth(body, is_equal()))
    return is_at_most if name == "le" else negated(is_at_most)


def _of_record(
    body: Body, record: Record, name: str, own: Value, other: Value
) -> Value | None:
    instance = own.type
    assert isinstance(instance, Instance)
    trait = {"eq": "equatable", "hash": "hashable", "repr": "printable"}.get(
        name, "ordered"
    )
    if name in ("bool", "str") or not body.program.traits.holds(trait, instance):
        return None
    if body.program.classes.defines(instance.definition, f"__{name}__"):
        return None
    this = Value("this", instance, is_atom=True)
    if name == "repr":
        names = [field.name for field in record.fields if field.is_shown]
        pieces = [literal(f"{instance.name}(")]
        for position, (label, value) in enumerate(
            zip(names, record_fields(body, this, names))
        ):
            pieces.append(literal(f"{', ' * (position > 0)}{label}="))
            pieces.append(formatted(body, value, "r", literal("")))
        return concatenated(body, [*pieces, literal(")")])
    if not record.has_equality or (trait == "ordered" and not record.is_ordered):
        return None
    names = [field.name for field in record.fields if field.is_compared]
    mine, theirs = (
        tuple_of(record_fields(body, each, names)) for each in (this, other)
    )
    if name == "hash":
        return called("Int", [called("py::hash", [stored(body, mine)], INT)], INT)
    return comparison(body, name, instance.definition, mine, theirs)
