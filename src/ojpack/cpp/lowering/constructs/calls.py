"""A call: its arguments in order, and then whatever is called."""

import ast
from collections.abc import Callable
from functools import partial

from ojpack.analysis.values.types import (
    NEVER,
    STR,
    Class,
    Container,
    Function,
    Instance,
    Method,
    Standard,
    Tuple,
    Type,
    Union,
    members,
)
from ojpack.cpp.code.literals import NONE_VALUE
from ojpack.cpp.code.values import Effect, Value, of_parts
from ojpack.cpp.layout.kinds import kind_of
from ojpack.cpp.lowering.constructs.built_formats import built_format
from ojpack.cpp.lowering.constructs.comprehensions import (
    collected,
    may_stop,
    reduction,
    split_ints,
)
from ojpack.cpp.lowering.operations.attributes import attribute_name, attribute_of
from ojpack.cpp.lowering.operations.caches import cache_of
from ojpack.cpp.lowering.operations.construction import constructed
from ojpack.cpp.lowering.operations.copies import by_record_method
from ojpack.cpp.lowering.operations.dispatchers import dispatched
from ojpack.cpp.lowering.operations.formatting import (
    Format,
    by_format_method,
    format_text,
    printed,
)
from ojpack.cpp.lowering.operations.iteration import iterable
from ojpack.cpp.lowering.operations.own_calls import (
    Arguments,
    Starred,
    call_function,
    special_method,
)
from ojpack.cpp.lowering.operations.rows import by_row
from ojpack.cpp.lowering.operations.standard_calls import call_standard
from ojpack.cpp.lowering.state.body import Body, PythonRaises
from ojpack.cpp.lowering.state.branching import by_cases, chosen
from ojpack.cpp.lowering.state.conversions import tuple_fields
from ojpack.cpp.lowering.state.variables import read
from ojpack.cpp.refusal import Obstacle

# These take every item before they use one, so a list serves as well as a generator.
_COLLECTORS = ("builtins.list", "builtins.tuple", "builtins.sorted", "str.join")


def call(body: Body, node: ast.Call) -> Value:
    function, expected = node.func, body.copy.type_of(node)
    if (
        isinstance(expected, Class)
        and body.index.callees[node] == "collections.namedtuple"
    ):
        return of_parts(expected)
    if body.index.callees[node] == "typing.TypeVar":
        return of_parts(expected)
    if body.index.callees[node] == "typing.cast" and len(node.args) == 2:
        return body.value(node.args[1])
    if result := split_ints(body, node) or _reduction(body, node):
        return result
    if result := _print_of_either(body, node):
        return result
    if isinstance(function, ast.Attribute) and _is_method_call(body, function):
        return _method_call(body, node, function, expected)

    def in_full(body: Body) -> Value:
        callee, given = _operands(body, node, function)
        return call_value(body, given, node, expected, callee)

    return dispatched(body, node, in_full) or in_full(body)


def _reduction(body: Body, node: ast.Call) -> Value | None:
    match node.func, body.copy.type_of(node.func), node.args:
        case ast.Name(), Standard(name), [ast.GeneratorExp() as items] if not may_stop(
            body, items
        ):
            return reduction(body, name.removeprefix("builtins."), node, items)
    return None


def _print_of_either(body: Body, node: ast.Call) -> Value | None:
    """`print(total if found else "NO")` needs no value of both types."""
    match node:
        case ast.Call(function, [ast.IfExp(test, then, otherwise) as either], []) if (
            body.index.is_builtin(function, "print")
            and isinstance(body.copy.type_of(either), Union)
            and all(map(body.copy.is_reached, (then, otherwise)))
        ):

            def printing(side: ast.expr) -> Value:
                return printed(body, Arguments([body.value(side)]), node)

            first, second = partial(printing, then), partial(printing, otherwise)
            return chosen(body, [(body.test(test), first), (None, second)])
    return None


def _is_method_call(body: Body, function: ast.Attribute) -> bool:
    """Otherwise the attribute holds a function, and is read before the arguments."""
    if isinstance(function.value, ast.Call):
        if body.index.is_builtin(function.value.func, "super"):
            return True
    name = attribute_name(body, function)
    return not any(
        isinstance(owner, Standard)
        or (isinstance(owner, Instance) and name in owner.attributes)
        for owner in members(body.copy.type_of(function.value))
    )


def _method_call(
    body: Body, node: ast.Call, method: ast.Attribute, expected: Type
) -> Value:
    owner = method.value
    if isinstance(owner, ast.Call) and body.index.is_builtin(owner.func, "super"):
        return _super_call(body, node, method, owner)
    if method.attr == "format" and (built := built_format(body, owner)):
        return by_format_method(body, built, _operands(body, node, None)[1], node)
    receiver, given = _operands(body, node, owner)
    if method.attr == "format":
        if isinstance(text := format_text(body, owner, receiver), str):
            return by_format_method(body, Format(text), given, node)
    if isinstance(receiver.type, Union) and len(members(receiver.type)) > 2:
        given = _repeatable(body, given)

    def call_on(member: Value) -> Value:
        return call_value(
            body, given, node, expected, attribute_of(body, member, method)
        )

    return by_cases(body, receiver, call_on, expected)


def _super_call(
    body: Body, node: ast.Call, method: ast.Attribute, owner: ast.Call
) -> Value:
    around = body.copy.node
    if not isinstance(around, ast.FunctionDef) or not around.args.args:
        raise Obstacle(
            "this `super()` is not directly in a method", "Name the base class."
        )
    receiver = read(body, body.copy.variable(around.args.args[0]))
    _, given = _operands(body, node, None)
    for copy in body.copy.callees(node):
        if isinstance(copy.node, ast.FunctionDef) and copy.parent is not None:
            function = of_parts(Function(copy.node, copy.parent))
            return call_function(body, function, given.after(receiver), node)
    if method.attr == "__init__" and not given.positional:  # `object`'s own
        return NONE_VALUE
    raise Obstacle(
        f"the C++ has no `{method.attr}` of a standard base class",
        "Keep the list or dict in an attribute, and inherit from nothing.",
    )


def _operands(
    body: Body, node: ast.Call, first: ast.expr | None
) -> tuple[Value, Arguments]:
    keywords = [each for each in node.keywords if not _is_always_empty(body, each)]
    if any(each.arg is None for each in keywords):
        raise Obstacle("the C++ has no `**` in a call", "Name each argument.")
    steps = [partial(body.value, first) if first else lambda: NONE_VALUE]
    steps += [partial(_argument, body, node, each) for each in node.args]
    steps += [partial(body.value, each.value) for each in keywords]
    # Python takes the items of a lone `*items` only after it has the keywords.
    is_lone = [type(each) for each in node.args] == [ast.Starred]
    copiers = {} if is_lone else star_copiers(body, node.args, 1)
    head, *values = body.in_order(steps, copiers)
    named = {
        str(each.arg): body.held(n) if is_lone and Effect.WRITES in n.effects else n
        for each, n in zip(keywords, values[len(node.args) :])
    }
    return head, Arguments(spread(body, node.args, values), named)


def _is_always_empty(body: Body, keyword: ast.keyword) -> bool:
    """As `**options` is in a wrapper that is never given a keyword."""
    is_name = keyword.arg is None and isinstance(keyword.value, ast.Name)
    type_ = body.copy.type_of(keyword.value)
    return is_name and isinstance(type_, Container) and NEVER in type_.parts


def _argument(body: Body, call: ast.Call, node: ast.expr) -> Value:
    is_first = node is call.args[0]
    if isinstance(node, ast.GeneratorExp) and is_first and not may_stop(body, node):
        match body.copy.type_of(call.func):
            case Standard(name) if name in _COLLECTORS:
                return collected(body, node)
            case Method(receiver, "join") if receiver == STR:
                return collected(body, node)
    return item_or_starred(body, node)


def item_or_starred(body: Body, node: ast.expr) -> Value:
    """For `*items`, a tuple or a container that holds them all."""
    if not isinstance(node, ast.Starred):
        return body.value(node)
    if isinstance(node.value, ast.GeneratorExp) and not may_stop(body, node.value):
        return collected(body, node.value)
    value = body.value(node.value)
    if isinstance(value.type, Tuple) or body.program.classes.is_named_tuple(value.type):
        return value
    value = iterable(body, value, node)
    if kind_of(value.type) == "iterator":
        return by_row(body, "builtins.list", node, value)
    return value.with_effects(Effect.READS) if _may_change(value) else value


def _may_change(items: Value) -> bool:
    is_fixed = kind_of(items.type) in (None, "tuple", "str", "range", "frozenset")
    return not (is_fixed or items.is_fresh)


def star_copiers(
    body: Body, nodes: list[ast.expr], start: int = 0
) -> dict[int, Callable[[Value], Value]]:
    """For `in_order`: `print(*a, a.pop())` takes the items before the last one goes."""

    def copied(node: ast.expr, items: Value) -> Value:
        if not _may_change(items):
            return items
        return by_row(body, "builtins.list", node, items)

    return {
        position: partial(copied, node)
        for position, node in enumerate(nodes, start)
        if isinstance(node, ast.Starred)
    }


def spread(
    body: Body, nodes: list[ast.expr], values: list[Value]
) -> list[Value | Starred]:
    items: list[Value | Starred] = []
    for node, value in zip(nodes, values):
        if not isinstance(node, ast.Starred):
            items.append(value)
        elif (fields := tuple_fields(body, value)) is not None:
            items += fields
        else:
            items.append(Starred(value))
    return items


def _repeatable(body: Body, given: Arguments) -> Arguments:
    positional = [
        body.repeatable(each) if isinstance(each, Value) else each
        for each in given.positional
    ]
    return Arguments(
        positional, {k: body.repeatable(v) for k, v in given.keywords.items()}
    )


def call_value(
    body: Body, given: Arguments, node: ast.AST, expected: Type | None, callee: Value
) -> Value:
    match callee.type:
        case Union():
            build = partial(call_value, body, _repeatable(body, given), node, expected)
            return by_cases(body, callee, build, expected)
        case Function():
            return call_function(body, callee, given, node)
        case Class():
            body.discard(callee)
            return constructed(body, callee.type, given, node)
        case Standard(name):
            body.discard(callee)
            return call_standard(body, name, given, node, expected)
        case Method(receiver_type, function):
            receiver, *held = callee.parts or [_receiver(body, callee, receiver_type)]
            if isinstance(function, Function):
                method = held[0] if held else of_parts(function)
                return call_function(body, method, given.after(receiver), node)
            if isinstance(receiver_type, Function):  # its one method is `cache_clear`
                body.emit(f"{cache_of(body, receiver).text}.clear();", Effect.WRITES)
                return NONE_VALUE
            if isinstance(receiver_type, Instance):
                return by_record_method(body, function, receiver, given, expected)
            if function == "format" and isinstance(receiver.constant, str):
                return by_format_method(body, Format(receiver.constant), given, node)
            name = f"{kind_of(receiver_type)}.{function}"
            name = _OPERATORS.get(function, name)
            return call_standard(body, name, given.after(receiver), node, expected)
        case Instance() if not given.keywords:
            values = [each for each in given.positional if isinstance(each, Value)]
            if len(values) == len(given.positional):
                if result := special_method(body, "__call__", node, callee, *values):
                    return result
    if kind_of(callee.type) is not None:
        raise PythonRaises("TypeError", f"'{callee.type}' object is not callable")
    raise Obstacle(
        f"the C++ can't call a {callee.type} so", "Call a method by its name."
    )


_OPERATORS = {
    "__getitem__": "operator.getitem",
    "__setitem__": "operator.setitem",
    "__contains__": "operator.contains",
    "__add__": "operator.add",
    "__len__": "builtins.len",
    "__next__": "builtins.next",
    "__iter__": "builtins.iter",
}


def _receiver(body: Body, method: Value, type_: Type) -> Value:
    if body.program.spelling.is_known(type_):
        return of_parts(type_)
    return Value(f"{method.tight()}.self", type_, effects=method.effects)
