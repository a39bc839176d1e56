"""The attributes of instances, classes, modules and builtin types."""

import ast
from dataclasses import replace

from ojpack.analysis.values.typed_program import Variable
from ojpack.analysis.values.types import (
    FLOAT,
    INT,
    NONE,
    STR,
    Class,
    Function,
    Instance,
    Method,
    Recursive,
    Standard,
    Type,
    members,
)
from ojpack.cpp.code.literals import NONE_VALUE, literal
from ojpack.cpp.code.values import Binding, Effect, Value, of_parts
from ojpack.cpp.layout.classes import STAND_IN_MARK
from ojpack.cpp.layout.kinds import EXCEPTION, kind_of
from ojpack.cpp.library.python_errors import lacks_attribute
from ojpack.cpp.lowering.operations.own_calls import Arguments, call_function
from ojpack.cpp.lowering.operations.rows import by_row, rows_for
from ojpack.cpp.lowering.state.body import Body, PythonRaises
from ojpack.cpp.lowering.state.branching import by_cases
from ojpack.cpp.lowering.state.conversions import assignable, converted, detached
from ojpack.cpp.lowering.state.variables import bind, read
from ojpack.cpp.refusal import Obstacle


def attribute_name(body: Body, node: ast.Attribute) -> str:
    """With Python's mangling of `__private`."""
    if node.attr.startswith("__"):
        for parent, _ in body.index.ancestors(node):
            if scope := body.index.scopes.opened_by.get(parent):
                return scope.mangle(node.attr)
    return node.attr


def standard_value(body: Body, name: str, node: ast.AST) -> Value:
    """A standard module's constant, or else its function, class or stream."""
    if name == "builtins.__name__":
        return literal("__main__")
    if any(not row.is_call for row in rows_for(name)):
        return replace(by_row(body, name, node), effects=Effect.NONE)
    types = members(body.copy.type_of(node)) if isinstance(node, ast.expr) else ()
    if {INT, FLOAT, STR}.intersection(types):
        shown = name.removeprefix("builtins.")
        raise Obstacle(f"the C++ has no `{shown}`", "Write its value in its place.")
    return of_parts(Standard(name))


def attribute(
    body: Body, owner: Value, node: ast.Attribute, expected: Type | None
) -> Value:
    return by_cases(body, owner, lambda each: attribute_of(body, each, node), expected)


def attribute_of(body: Body, owner: Value, node: ast.Attribute) -> Value:
    name = attribute_name(body, node)
    match owner.type:
        case Instance(attributes=held) if name in held:
            return field(body, owner, name, is_read=True)
        case Instance(definition) | Class(definition):
            if variable := body.program.typed.class_attribute(definition, name):
                return class_member(body, owner, variable, node)
            classes = body.program.classes
            if name in ("_replace", "_asdict") and classes.is_named_tuple(owner.type):
                return of_parts(Method(owner.type, name), owner)
            is_partial = classes.defines(definition, STAND_IN_MARK)
            if name == "__class__" and isinstance(owner.type, Instance):
                body.discard(owner)
                return of_parts(Class(definition, owner.type.name))
            if name == "__name__" and isinstance(owner.type, Class) and not is_partial:
                body.discard(owner)
                return literal(owner.type.name)
            if is_partial or name.startswith("_") or classes.standard_bases(definition):
                raise _no_attribute(owner.type, name)
            raise PythonRaises("AttributeError", f"{owner.type} has no '{name}'")
        case Function() if name == "cache_clear":
            return of_parts(Method(owner.type, name), owner)
        case Standard(module):
            body.discard(owner)
            return standard_value(body, f"{module}.{name}", node)
        case Recursive(container):
            return attribute_of(body, converted(body, owner, container), node)
    if lacks_attribute(owner.type, name):
        shown = "NoneType" if owner.type == NONE else kind_of(owner.type)
        raise PythonRaises("AttributeError", f"'{shown}' has no attribute '{name}'")
    if (kind := kind_of(owner.type)) is None or owner.type == EXCEPTION:
        raise _no_attribute(owner.type, name)
    if any(not row.is_call for row in rows_for(f"{kind}.{name}")):
        return by_row(body, f"{kind}.{name}", node, owner)
    return of_parts(Method(owner.type, name), owner)


def _no_attribute(owner: Type, name: str) -> Obstacle:
    return Obstacle(
        f"the C++ has no attribute `{name}` of a {owner}",
        "Keep the value in a variable or an attribute of your own.",
    )


def field(body: Body, owner: Value, name: str, is_read: bool) -> Value:
    assert isinstance(owner.type, Instance)
    type_ = owner.type.attributes[name]
    if (
        is_read
        and not body.program.is_passed(type_)
        and not body.program.is_unsure(owner.type, name)
    ):
        if type_ == NONE or body.program.spelling.is_known(type_):
            body.discard(owner)
            return NONE_VALUE if type_ == NONE else of_parts(type_)
    slot = body.program.attribute(owner.type, name)
    # An optional's own `->` checks for None.
    pointer = (owner.optional or owner).tight()
    text, effects = f"{pointer}->{slot.name}", owner.effects | Effect.READS
    if is_read and slot.is_checked:
        text, effects = f"{text}.attribute()", effects | Effect.RAISES
    return Value(text, type_, Binding.POSTFIX, effects, is_atom=owner.is_atom)


def class_member(body: Body, owner: Value, variable: Variable, node: ast.AST) -> Value:
    """What a class's variable gives when it is reached through `owner`."""
    if isinstance(owner.type, Instance) and (getter := _accessor(body, owner, node, 1)):
        return call_function(body, of_parts(getter), Arguments([owner]), node)
    value = read(body, variable)
    function, decorator = value.type, body.program.classes.decorator
    if not isinstance(function, Function):
        body.discard(owner)
        return value
    assert isinstance(owner.type, Instance | Class)
    if decorator(function.definition, "builtins.classmethod"):
        body.discard(owner)
        owner = of_parts(Class(owner.type.definition, owner.type.name))
    elif isinstance(owner.type, Class) or _is_static(body, variable, function):
        body.discard(owner)
        return value
    held = [] if body.program.spelling.is_known(function) else [value]
    return of_parts(Method(owner.type, function), owner, *held)


def _is_static(body: Body, variable: Variable, function: Function) -> bool:
    definitions = [function.definition, *(w.node for w in variable.symbol.writes)]
    decorator = body.program.classes.decorator
    return any(decorator(each, "builtins.staticmethod") for each in definitions)


def _accessor(body: Body, owner: Value, node: ast.AST, count: int) -> Function | None:
    """A property's getter, which has one parameter, or its setter, which has two."""
    if isinstance(node, ast.Attribute):
        for copy in body.copy.callees(node):
            if isinstance(copy.node, ast.FunctionDef) and copy.parent is not None:
                given = copy.node.args.args
                if len(given) == count and copy.variable(given[0]).type == owner.type:
                    return Function(copy.node, copy.parent)
    return None


def assign_attribute(
    body: Body, owner: Value, node: ast.Attribute, value: Value
) -> None:
    name = attribute_name(body, node)

    def assign(owner: Value) -> Value:
        match owner.type:
            case Instance() if setter := _accessor(body, owner, node, 2):
                arguments = Arguments([owner, value])
                body.discard(call_function(body, of_parts(setter), arguments, node))
            case Instance(attributes=held) if name in held:
                record = body.program.classes.record(owner.type)
                if record and record.is_read_only:
                    error = (
                        "AttributeError" if record.is_tuple else "FrozenInstanceError"
                    )
                    raise PythonRaises(error, f"can't set '{name}'")
                assign_field(body, owner, name, value)
            case Class(definition) if variable := _own(body, definition, name):
                bind(body, variable, value)
            case type_ if type_ == NONE:
                raise PythonRaises("AttributeError", f"'NoneType' has no '{name}'")
            case _:
                raise Obstacle(
                    f"the C++ can't assign `{ast.unparse(node)}`",
                    "Assign a variable, or an attribute that the class's body defines.",
                )
        return NONE_VALUE

    by_cases(body, owner, assign)


def _own(body: Body, definition: ast.AST, name: str) -> Variable | None:
    variable = body.program.typed.class_attribute(definition, name)
    return variable if variable and variable.symbol.scope.node is definition else None


def assign_field(body: Body, owner: Value, name: str, value: Value) -> None:
    assert isinstance(owner.type, Instance)
    type_ = owner.type.attributes[name]
    if not body.program.is_passed(type_) and not body.program.is_unsure(
        owner.type, name
    ):
        body.discard(value)
        body.discard(owner)
        return
    target, value = field(body, owner, name, False), assignable(body, value, type_)
    effects = target.effects | value.effects | Effect.WRITES
    body.emit(f"{target.text} = {detached(body, value).text};", effects)
