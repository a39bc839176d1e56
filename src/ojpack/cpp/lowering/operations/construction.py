"""Making an instance. Each class gets a `create` function, which calls `__init__`."""

import ast
from functools import partial

from ojpack.analysis.values.typed_program import Copy
from ojpack.analysis.values.types import NEVER, Class, Function, Instance, Type
from ojpack.cpp.code.lines import Line, braced
from ojpack.cpp.code.literals import literal
from ojpack.cpp.code.unused import resolved
from ojpack.cpp.code.values import ANY_CALL, PURE_CALL, Effect, Value, called, of_parts
from ojpack.cpp.layout.classes import Field, Record
from ojpack.cpp.layout.kinds import types_within
from ojpack.cpp.layout.spelling import is_literal
from ojpack.cpp.lowering.operations.attributes import assign_field
from ojpack.cpp.lowering.operations.own_calls import (
    Arguments,
    Starred,
    as_arguments,
    bound_arguments,
    copy_for,
    passed_arguments,
)
from ojpack.cpp.lowering.operations.rows import by_row
from ojpack.cpp.lowering.state.body import Body, NeverReturns, PythonRaises
from ojpack.cpp.lowering.state.conversions import assignable
from ojpack.cpp.lowering.state.variables import read
from ojpack.cpp.refusal import Obstacle


def constructed(body: Body, class_: Class, given: Arguments, node: ast.AST) -> Value:
    instance = _instance_made(body, class_, node)
    record = body.program.classes.record(instance)
    new = Value("self", instance, is_atom=True)
    fields: dict[str, Value] = {}
    initializer = _method(body, instance, "__init__")
    if record and not initializer:
        fields = _record_arguments(body, instance, record, given, node)
        initializer, given = _method(body, instance, "__post_init__"), Arguments([])
    passed = [assignable(body, v, instance.attributes[n]) for n, v in fields.items()]
    types = [instance.attributes[name] for name in fields]
    copy = None
    if initializer:
        values = bound_arguments(body, of_parts(initializer), given.after(new), node)
        copy = copy_for(body, initializer, values, node)
        passed += passed_arguments(body, copy, values)[1:]
        types += [each.type for each in body.program.passed(copy)[1:]]
    elif given.positional or given.keywords:
        if not record:
            raise PythonRaises("TypeError", f"{class_.name}() takes no arguments")
    name = _creator(body, instance, copy, list(fields), types)
    effects = Effect.NONE
    if copy:
        is_pure = copy.result != NEVER and body.program.purity.only_read([copy])
        effects = PURE_CALL if is_pure else ANY_CALL
    made = called(body.member(instance, name), passed, instance, effects)
    if copy and copy.result == NEVER:
        body.discard(made)
        raise NeverReturns
    return made


def _method(body: Body, instance: Instance, name: str) -> Function | None:
    variable = body.program.typed.class_attribute(instance.definition, name)
    if variable is None:
        return None
    function = variable.type
    if not isinstance(function, Function) or not body.program.spelling.is_known(
        function
    ):
        raise Obstacle(f"`{name}` is no plain method", "Write it with `def` alone.")
    return function


def _instance_made(body: Body, class_: Class, node: ast.AST) -> Instance:
    """`map(Point, xs)` and `defaultdict(Node)` have it inside their own type."""
    types: list[Type] = []
    if isinstance(node, ast.expr):
        types += types_within(body.copy.type_of(node))
    for copy in body.copy.callees(node):
        types += [each.type for each in body.program.passed(copy)[:1]]
    for type_ in types:
        if isinstance(type_, Instance) and type_.definition is class_.definition:
            return type_
    raise Obstacle(
        f"ojpack can't follow this call of `{class_.name}`",
        f"Write `{class_.name}(...)` out, in a lambda if need be.",
    )


def _record_arguments(
    body: Body, instance: Instance, record: Record, given: Arguments, node: ast.AST
) -> dict[str, Value]:
    names = [field.name for field in record.fields if field.is_argument]
    positional: list[Value] = []
    for each in given.positional:
        if isinstance(each, Starred):
            others = len(given.positional) - 1 + len(given.keywords)
            has_default = any(field.default or field.factory for field in record.fields)
            if isinstance(made := instance.definition, ast.Call):  # of `namedtuple`
                has_default = any(each.arg == "defaults" for each in made.keywords)
            if has_default or sum(isinstance(n, Starred) for n in given.positional) > 1:
                raise Obstacle(
                    "ojpack can't tell which fields this `*` fills",
                    "Unpack the items into variables first: `a, b = items`.",
                )
            positional += as_arguments(body, each.items, len(names) - others, node)
        else:
            positional.append(each)
    values = {**dict(zip(names, positional)), **given.keywords}
    if len(values) != len(positional) + len(given.keywords) or set(values) - set(names):
        raise PythonRaises("TypeError", f"wrong arguments for {instance.name}")
    defaults = {}
    for field in record.fields:
        if field.name not in values and (field.default or field.factory):
            defaults[field.name] = partial(_default, body, instance, field, node)
        elif field.name not in values and field.is_argument:
            raise Obstacle(
                f"this call gives no `{field.name}`",
                "Pass the field's value in the call.",
            )
    # A factory may have side effects, and runs after the arguments.
    steps = [
        *(partial(values.__getitem__, name) for name in values),
        *defaults.values(),
    ]
    values = dict(zip([*values, *defaults], body.in_order(steps)))
    return {f.name: values[f.name] for f in record.fields if f.name in values}


def _default(body: Body, instance: Instance, field: Field, node: ast.AST) -> Value:
    if field.factory:
        expected = instance.attributes[field.name]
        if name := body.index.qualified(field.factory):
            return by_row(body, name, node, expected=expected)
        factory = body.program.typed.module.type_of(field.factory)
        if body.program.spelling.is_known(factory):
            return body.call(of_parts(factory), [], node)
    elif field.default and is_literal(field.default):
        return literal(ast.literal_eval(field.default))
    elif field.default and isinstance(body.index.parents[field.default], ast.AnnAssign):
        if variable := body.program.typed.class_attribute(
            instance.definition, field.name
        ):
            return read(body, variable)
    raise Obstacle(
        f"ojpack can't follow the default of `{field.name}`",
        "Pass the field's value in the call.",
    )


def _creator(
    body: Body,
    instance: Instance,
    copy: Copy | None,
    fields: list[str],
    types: list[Type],
) -> str:
    program = body.program
    if (instance, copy) in program.creators:
        return program.creators[instance, copy]
    is_first = all(each is not instance for each, _ in program.creators)
    name = "create" if is_first else program.names.invented("create_2")
    program.creators[instance, copy] = name
    inner = type(body)(program, body.copy, instance)
    inner.origin = program.tree.origin(instance.definition)
    names = [
        *fields,
        *(n.symbol.name for n in (program.passed(copy)[1:] if copy else ())),
    ]
    given = [
        Value(inner.scoped_name(each), type_, is_atom=True)
        for each, type_ in zip(names, types)
    ]
    new = Value(inner.scoped_name("self"), instance, is_atom=True)
    struct = program.spelling.struct(instance)
    inner.emit(f"auto {new.text} = py::make<{struct}>();")
    for attribute in instance.attributes:
        variable = program.typed.class_attribute(instance.definition, attribute)
        if attribute in fields:
            assign_field(inner, new, attribute, given[fields.index(attribute)])
        elif record := program.classes.record(instance):
            for field in record.fields:
                if field.name == attribute and field.default:
                    default = _default(inner, instance, field, instance.definition)
                    assign_field(inner, new, attribute, default)
        elif variable:
            _check_never_reassigned(body, attribute)
            assign_field(inner, new, attribute, read(inner, variable))
    if copy:
        initializer = inner.member(program.home_of(copy), program.function_name(copy))
        inner.discard(
            called(initializer, [new, *given[len(fields) :]], instance, ANY_CALL)
        )
    inner.emit(f"return {new.text};")
    listed = ", ".join(f"{inner.spell(each.type)} {each.text}" for each in given)
    head = Line(f"static {inner.spell(instance)} {name}({listed})", inner.origin)
    program.functions[instance].append((0, resolved(braced(head, inner.block.lines))))
    return name


def _check_never_reassigned(body: Body, name: str) -> None:
    """A new instance copies the class's value, so that value must not change later."""
    for node in body.index.nodes(ast.Attribute):
        if node.attr == name and isinstance(node.ctx, ast.Store):
            types = (copy.type_of(node.value) for copy in body.program.typed.copies)
            if any(isinstance(type_, Class) for type_ in types):
                raise Obstacle(
                    f"`{name}` is assigned both on a class and on its instances",
                    "Give the class's variable and the instances' different names.",
                    node,
                )
