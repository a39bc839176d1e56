"""Calls of the program's own functions and methods."""

import ast
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ojpack.analysis.names.scopes import parameters
from ojpack.analysis.values.typed_program import Copy
from ojpack.analysis.values.types import (
    BOOL,
    NEVER,
    STR,
    Container,
    Function,
    Instance,
    Type,
)
from ojpack.cpp.code.literals import NONE_VALUE, literal
from ojpack.cpp.code.names import cpp_name
from ojpack.cpp.code.values import (
    ANY_CALL,
    PURE_CALL,
    Effect,
    Form,
    Value,
    called,
    infix,
    of_parts,
)
from ojpack.cpp.layout.kinds import item_of, joined, list_of, narrows, widens
from ojpack.cpp.layout.purity import CACHES
from ojpack.cpp.layout.spelling import defaults_of, is_literal, name_of
from ojpack.cpp.lowering.operations.rows import by_row
from ojpack.cpp.lowering.state.body import Body, NeverReturns, PythonRaises
from ojpack.cpp.lowering.state.branching import chosen
from ojpack.cpp.lowering.state.conversions import assignable, list_of_values, tuple_of
from ojpack.cpp.lowering.state.displays import dict_of_values, unpacked
from ojpack.cpp.lowering.state.program import Slot
from ojpack.cpp.lowering.state.variables import bind, frame_field, is_this, read
from ojpack.cpp.refusal import Obstacle


class Starred(NamedTuple):
    """`*items`, where only running tells how many there are."""

    items: Value


class Arguments(NamedTuple):
    positional: Sequence[Value | Starred]
    keywords: dict[str, Value] = {}

    def after(self, first: Value) -> "Arguments":
        return Arguments([first, *self.positional], self.keywords)


def is_generator(body: Body, copy: Copy) -> bool:
    return copy.node in body.program.generators


def call_function(body: Body, callee: Value, given: Arguments, node: ast.AST) -> Value:
    function = callee.type
    assert isinstance(function, Function)
    if defaults_of(function.definition):
        callee = body.repeatable(callee, "function")
    values = bound_arguments(body, callee, given, node)
    if len(given.positional) < len(values):
        _check_one_cache_key(body, function)
    copy = copy_for(body, function, values, node)
    if body.program.closures.is_inline(function.definition):
        return _inlined(body, copy, values)
    passed = passed_arguments(body, copy, values)
    name, home = body.program.function_name(copy), body.program.home_of(copy)
    is_pure = body.program.is_passed(copy.result) and body.program.purity.is_pure(copy)
    effects = PURE_CALL if is_pure else ANY_CALL
    if not isinstance(home, Copy):
        name = body.member(home, name)
    else:
        is_written_out = callee.form == Form.PARTS
        frame = callee.parts[0] if is_written_out else frame_field(callee)
        if is_generator(body, copy):
            name = f"{body.program.spelling.frame(home)}::{name}"
            passed.insert(0, frame)
        elif is_this(frame):
            name = body.member(home, name)
        else:  # The call may rebind the variable that holds the function.
            pointer = frame.text if is_written_out else f"py::Ref({frame.text})"
            name = f"{pointer}->{name}"
    result = called(name, passed, copy.result, effects)
    if copy.result == NEVER:  # the C++ function is `void`
        body.program.has_endless_recursion |= copy is body.copy
        body.discard(result)
        raise NeverReturns
    return body.result(result)


def _check_one_cache_key(body: Body, function: Function) -> None:
    """To Python's cache `f(1)` and `f(n=1)` are two calls, as a side effect shows."""
    node = function.definition
    if body.program.classes.decorator(node, *CACHES) and any(
        isinstance(each, ast.Global | ast.Nonlocal)
        or (isinstance(each, ast.Expr) and isinstance(each.value, ast.Call))
        or (
            isinstance(each, ast.Subscript | ast.Attribute)
            and isinstance(each.ctx, ast.Store)
        )
        for each in ast.walk(node)
    ):
        raise Obstacle(
            f"`{name_of(node)}` is cached and has side effects, but this call uses a "
            "keyword or a default",
            "Pass every argument by position.",
        )


def passed_arguments(body: Body, copy: Copy, values: dict[str, Value]) -> list[Value]:
    assert not isinstance(copy.node, ast.Module)
    passed = []
    for parameter in parameters(copy.node):
        type_, value = copy.variable(parameter).type, values[parameter.arg]
        if body.program.is_passed(type_):
            passed.append(assignable(body, value, type_))
        else:
            body.discard(value)
    return passed


def _inlined(body: Body, copy: Copy, values: dict[str, Value]) -> Value:
    assert isinstance(copy.node, ast.Lambda)
    with body.inside(copy):
        for parameter in parameters(copy.node):
            variable, value = copy.variable(parameter), values[parameter.arg]
            is_name = value.text.isidentifier() and value.effects == Effect.NONE
            if is_name and value.type == variable.type and value.form == Form.STORED:
                body.locals[variable] = Slot(value.text, value.type)
            else:
                bind(body, variable, value)
        return body.value(copy.node.body)


def copy_for(
    body: Body, function: Function, values: dict[str, Value], node: ast.AST
) -> Copy:
    first = next(iter(values.values()), None)
    implicit = (
        first.type.special_methods.values()
        if first and isinstance(first.type, Instance)
        else ()
    )
    copies = [
        copy
        for copy in (*body.copy.callees(node), *implicit)
        if copy.node is function.definition and copy.parent is function.parent
    ]

    def takes(copy: Copy, is_sure: bool) -> bool:
        return all(
            widens(value.type, wanted, may_copy=value.is_fresh)
            or (not is_sure and narrows(value.type, wanted))
            for parameter in parameters(function.definition)
            for value, wanted in [
                (values[parameter.arg], copy.variable(parameter).type)
            ]
        )

    for is_sure in (True, False):
        for copy in copies:
            if takes(copy, is_sure):
                return copy
    types = ", ".join(str(value.type) for value in values.values())
    raise Obstacle(
        f"ojpack can't follow this call of `{name_of(function.definition)}` ({types})",
        "Call the function by its name, with plain arguments.",
    )


def bound_arguments(
    body: Body, callee: Value, given: Arguments, node: ast.AST
) -> dict[str, Value]:
    """The value of each parameter, as Python binds them."""
    assert isinstance(callee.type, Function)
    definition = callee.type.definition
    signature, defaults = definition.args, defaults_of(definition)
    names = [each.arg for each in (*signature.posonlyargs, *signature.args)]
    open_names = [name for name in names if name not in given.keywords]
    rest = list(given.positional)
    values: dict[str, Value] = {}
    while rest and len(values) < len(names):
        if isinstance(first := rest.pop(0), Value):
            values[names[len(values)]] = first
            continue
        missing = open_names[len(values) : len(open_names) - len(rest)]
        is_clear = not signature.vararg and all(isinstance(n, Value) for n in rest)
        if is_clear and not any(name in defaults for name in open_names[len(values) :]):
            rest[:0] = as_arguments(body, first.items, len(missing), node)
            continue
        if open_names != names[: len(open_names)] or (
            signature.vararg and open_names != names
        ):
            raise Obstacle(
                "ojpack can't tell which parameters this `*` fills",
                "Unpack the items into variables first: `a, b = items`.",
            )
        items = body.held(flattened(body, [first, *rest], node), "arguments")
        filled = _filled_from(body, callee, items, open_names[len(values) :], node)
        values |= filled
        ends = literal(len(filled)), NONE_VALUE, NONE_VALUE
        rest = []
        if signature.vararg:
            rest = [Starred(by_row(body, "operator.getslice", node, items, *ends))]
        break
    if signature.vararg:
        values[signature.vararg.arg] = _packed(body, rest, node)
    elif rest:
        raise PythonRaises("TypeError", f"too many arguments for {name_of(definition)}")
    keywords = dict(given.keywords)
    for name in (*names, *(each.arg for each in signature.kwonlyargs)):
        if name not in values and name in keywords:
            values[name] = keywords.pop(name)
        elif name not in values and name in defaults:
            values[name] = _default(body, callee, name, defaults[name])
        elif name not in values:
            raise PythonRaises("TypeError", f"missing argument '{name}'")
    if signature.kwarg:
        pairs = [(literal(name), value) for name, value in keywords.items()]
        held = joined(value.type for value in keywords.values())
        type_ = Container("dict", (STR if pairs else NEVER, held))
        values[signature.kwarg.arg] = dict_of_values(body, type_, pairs)
    elif keywords:
        raise Obstacle(
            f"`{name_of(definition)}` has no parameter `{min(keywords)}`",
            "Write a function with `def` that takes it.",
        )
    return values


def as_arguments(body: Body, items: Value, count: int, node: ast.AST) -> list[Value]:
    """A wrong count is a TypeError here, where unpacking raises ValueError."""
    items = body.repeatable(items, "arguments")
    check_count(body, items, "!=", count, node)
    return unpacked(body, items, count)


def check_count(
    body: Body, items: Value, wrong_if: str, count: int, node: ast.AST
) -> None:
    length = by_row(body, "builtins.len", node, items)
    with body.nested() as block:
        raise PythonRaises("TypeError", "wrong number of arguments")
    test = infix(length, wrong_if, literal(count), BOOL)
    body.emit_block(f"if ({test.text})", block, test.effects)


def _filled_from(
    body: Body, callee: Value, items: Value, names: list[str], node: ast.AST
) -> dict[str, Value]:
    """Each parameter gets its item of the list, or its default if the list is short."""
    assert isinstance(callee.type, Function)
    definition = callee.type.definition
    defaults = defaults_of(definition)
    if required := sum(name not in defaults for name in names):
        check_count(body, items, "<", required, node)
    if not definition.args.vararg:
        check_count(body, items, ">", len(names), node)
    values = {}
    for position, name in enumerate(names):
        item = partial(by_row, body, "operator.getitem", node, items, literal(position))
        if name in defaults:
            length = by_row(body, "builtins.len", node, items)
            is_given = infix(length, ">", literal(position), BOOL)
            default = partial(_default, body, callee, name, defaults[name])
            values[name] = chosen(body, [(is_given, item), (None, default)])
        else:
            values[name] = item()
    return values


def _packed(body: Body, rest: list[Value | Starred], node: ast.AST) -> Value:
    values = [each for each in rest if isinstance(each, Value)]
    if len(values) == len(rest):
        return tuple_of(values)
    return by_row(body, "builtins.tuple", node, flattened(body, rest, node))


def flattened(
    body: Body, items: Sequence[Value | Starred], node: ast.AST, to: Type | None = None
) -> Value:
    """A new list of the items, with each starred one spread out."""
    item = to or joined(
        each.type if isinstance(each, Value) else item_of(each.items.type) or NEVER
        for each in items
    )
    if len(items) == 1 and isinstance(only := items[0], Starred):
        return by_row(body, "builtins.list", node, only.items, expected=list_of(item))
    result = body.held(list_of_values(body, item, []), "items")
    for each in items:
        if isinstance(each, Value):
            body.discard(by_row(body, "list.append", node, result, each))
        else:
            body.discard(by_row(body, "list.extend", node, result, each.items))
    return result


def _default(body: Body, callee: Value, name: str, default: ast.expr) -> Value:
    function = callee.type
    assert isinstance(function, Function)
    if is_literal(default):
        return literal(ast.literal_eval(default))
    if found := body.program.defaults.get((function, name)):
        return found
    fields = [field for field, _ in body.program.spelling.fields(function)]
    if (field := f"{cpp_name(name)}_default") not in fields:
        raise Obstacle(
            f"`{name_of(function.definition)}` is called above its definition",
            "Move the function above the code that calls it.",
        )
    if callee.form == Form.PARTS:
        return callee.parts[fields.index(field)]
    type_ = function.parent.type_of(default)
    return Value(f"{callee.tight()}.{field}", type_, effects=callee.effects)


def special_method(
    body: Body, name: str, node: ast.AST, receiver: Value, *others: Value
) -> Value | None:
    """The result of a method such as `__len__`, or None if the class has none."""
    if not isinstance(receiver.type, Instance):
        return None
    variable = body.program.typed.class_attribute(receiver.type.definition, name)
    if variable is None:
        return None
    if not isinstance(variable.type, Function):
        raise Obstacle(f"`{name}` is no plain method", "Write it with `def`.")
    is_known = body.program.spelling.is_known(variable.type)
    callee = of_parts(variable.type) if is_known else read(body, variable)
    return call_function(body, callee, Arguments([receiver, *others]), node)
