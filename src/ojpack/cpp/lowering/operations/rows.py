"""Calls of the standard library, and operators on builtin types, by the rows."""

import ast
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from ojpack.analysis.values.types import (
    BYTES,
    INT,
    NEVER,
    NONE,
    STR,
    Container,
    Function,
    Instance,
    Method,
    Recursive,
    Standard,
    Tuple,
    Type,
    Union,
)
from ojpack.cpp.code.lines import Line, braced
from ojpack.cpp.code.literals import literal
from ojpack.cpp.code.values import (
    ANY_CALL,
    OPERATORS,
    Binding,
    Effect,
    Form,
    Value,
    called,
    effects_of,
    infix,
    of_parts,
    prefixed,
)
from ojpack.cpp.layout.kinds import (
    DICTS,
    is_optional,
    item_of,
    iterator_of,
    kind_of,
    types_within,
    widens,
)
from ojpack.cpp.layout.traits import may_run_methods
from ojpack.cpp.library.matching import (
    ANY,
    INDEX,
    SIZED,
    SMALL,
    TRUTH,
    Call,
    Fit,
    Key,
)
from ojpack.cpp.library.python_errors import python_error
from ojpack.cpp.library.rows import Parameter, Row, rows_named
from ojpack.cpp.lowering.operations.foreseen_errors import jump_if_failing
from ojpack.cpp.lowering.operations.indexes import with_indexes
from ojpack.cpp.lowering.operations.inexact_rows import check_exact
from ojpack.cpp.lowering.operations.needs import note_row
from ojpack.cpp.lowering.state.body import Body, NeverReturns, PythonRaises
from ojpack.cpp.lowering.state.branching import by_cases
from ojpack.cpp.lowering.state.conversions import (
    assignable,
    converted,
    detached,
    mismatch,
    promoted,
    stored,
    truth,
    tuple_fields,
    tuple_of,
)
from ojpack.cpp.refusal import Obstacle

Arguments = Mapping[Key, Value]
# Gives its argument back. Mapped over an iterable, it converts the items.
IDENTITY = Standard("ojpack.identity")
_INFIX = re.compile(r"\$(\w+) (\S+) \$(\w+)")
_PREFIX = re.compile(r"([-~!])\$(\w+)")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^][]*\]|\{[^{}]*\}|(?<=\w)<[^<>]*>")


def rows_for(name: str) -> tuple[Row, ...]:
    kind, _, word = name.rpartition(".")
    inherited = rows_named(f"dict.{word}") if kind in DICTS[1:] else ()
    # `builtins.str.upper` is the method, with the string as its first argument.
    unbound = rows_named(".".join(name.split(".")[-2:])) if name.count(".") == 2 else ()
    return rows_named(name) + inherited or unbound


def by_row(
    body: Body, name: str, node: ast.AST, *values: Value, expected: Type | None = None
) -> Value:
    return standard_call(body, name, dict(enumerate(values)), node, expected)


def standard_call(
    body: Body, name: str, arguments: Arguments, node: ast.AST, expected: Type | None
) -> Value:
    if fit := best_fit(body, name, arguments, node, expected):
        body.program.standard_calls[name][node] = None
        check_exact(body, name, fit, arguments)
        note_row(body, name, fit, arguments, node)
        held = jump_if_failing(body, name, list(arguments.values()), node, by_row)
        arguments = dict(zip(arguments, held))
        return applied(body, fit, arguments, node)
    if indexes := with_indexes(body, name, arguments, node):
        return standard_call(body, name, indexes, node, expected)
    for key, value in arguments.items():
        if isinstance(value.type, Union) and value.type != NEVER:
            given = {
                k: body.repeatable(each) for k, each in arguments.items() if k != key
            }

            def build(member: Value, key: Key = key, given: Arguments = given) -> Value:
                known = {k: member if k == key else given[k] for k in arguments}
                return standard_call(body, name, known, node, expected)

            return by_cases(body, value, build, expected)
        if isinstance(value.type, Instance) and (fields := tuple_fields(body, value)):
            plain = {**arguments, key: tuple_of(fields)}
            return standard_call(body, name, plain, node, expected)
    types = {key: value.type for key, value in arguments.items()}
    for value in arguments.values():  # Python evaluates them before it raises
        body.discard(value)
    if name == "operator.mod" and types[0] == STR:  # one case of `int | str`
        raise PythonRaises("TypeError", "not all arguments converted during formatting")
    if error := python_error(name, types):
        if python_error(name, types, has_items=False):
            raise PythonRaises("TypeError", str(error))
        raise Obstacle(
            f"this raises TypeError unless it gets no items: {error}",
            "Convert the items first, as with `map(str, items)` or `map(tuple, rows)`.",
        )
    raise _no_row(name, types)


def _no_row(name: str, types: Mapping[Key, Type]) -> Obstacle:
    shown = name.removeprefix("builtins.").replace("_star", "(*...)")
    if not rows_for(name):
        remedy = "Write it out with loops, or use what docs/cpp.md lists."
        return Obstacle(f"the C++ has no `{shown}`", remedy)
    given = ", ".join(
        f"{key}={type_}" if isinstance(key, str) else str(type_)
        for key, type_ in types.items()
    )
    remedy = "Give it plainer types, or write it out with loops."
    return Obstacle(f"the C++ has no `{shown}` for ({given})", remedy)


def best_fit(
    body: Body, name: str, arguments: Arguments, node: ast.AST, expected: Type | None
) -> Fit | None:
    tried: dict[tuple[Key, tuple[Type, ...]], Type | None] = {}

    def result_of(key: Key, given: tuple[Type, ...]) -> Type | None:
        if (key, given) not in tried:
            tried[key, given] = _result_of(body, arguments[key], given, node)
        return tried[key, given]

    types = {key: value.type for key, value in arguments.items()}
    call = Call(types, expected, result_of, body.program.traits)
    return call.best_fit(rows_for(name))


def _result_of(
    body: Body, function: Value, given: tuple[Type, ...], node: ast.AST
) -> Type | None:
    if kind_of(function.type):
        return None
    if NEVER not in given:
        with suppress(PythonRaises), body.on_trial():
            arguments = [Value("item", each, is_atom=True) for each in given]
            return body.call(function, arguments, node).type
    return NEVER


def applied(body: Body, fit: Fit, arguments: Arguments, node: ast.AST) -> Value:
    row = fit.row
    holes: dict[str, list[Value]] = {}
    effects = Effect.RAISES | (ANY_CALL if row.mark == "mutates" else Effect.NONE)
    for parameter, (keys, wanted) in fit.taken.items():
        given = [arguments[key] for key in keys]
        if row.conditions:  # it compares, hashes or prints
            given = list(map(body.safe_from_methods, given))
        if not given and parameter.default:
            given = [literal(ast.literal_eval(parameter.default))]
        if _is_converted_by_cpp(row, parameter) and widens(given[0].type, wanted):
            is_bound = given[0].type == INT and "slice(" in row.cpp
            value = given[0] if is_bound else assignable(body, given[0], wanted)
            holes[parameter.name] = [replace(value, form=Form.STORED)]
        else:
            holes[parameter.name] = [_argument(body, n, wanted, node) for n in given]
        if row.cpp.endswith(f" = ${parameter.name}"):
            holes[parameter.name] = [detached(body, n) for n in holes[parameter.name]]
        if f"${parameter.name}" not in row.cpp:
            for each in holes.pop(parameter.name):
                body.discard(each)
        for each in given:
            effects |= _effects_of_using(each, row)
    type_ = INT if fit.result == SMALL else fit.result
    value = _filled(body, fit, holes, type_)
    if row.mark == "pure" and not _may_raise(value):
        effects &= ~Effect.RAISES
    form = Form.SMALL if fit.result == SMALL else Form.STORED
    if kind_of(type_) == "iterator":
        form = Form.LAZY
    # A result that is a type variable, as `pop`'s is, was held by a container.
    is_fresh = isinstance(row.result, Container) and row.mark != "mutates"
    value = replace(value, form=form, is_fresh=is_fresh).with_effects(effects)
    if type_ == NEVER and row.result == NEVER:
        body.end_with(f"{value.text};")
        raise NeverReturns
    return body.result(value)


def _is_converted_by_cpp(row: Row, parameter: Parameter) -> bool:
    """A container's method knows its item type, so `append(0)` needs no `Int(0)`."""
    first, *rest = row.parameters or [parameter]
    if parameter not in rest or not re.match(rf"\${first.name}[.[]", row.cpp):
        return False
    is_item = (
        isinstance(first.pattern, Container)
        and parameter.pattern in first.pattern.parts
    )
    return is_item or ("slice(" in row.cpp and is_optional(parameter.pattern))


def _may_raise(value: Value) -> bool:
    """An overflow is no error: the program then runs again with wider integers."""
    return value.binding in (Binding.POSTFIX, Binding.SHIFT) or " % " in value.text


def _effects_of_using(argument: Value, row: Row) -> Effect:
    kinds = {kind_of(each) for each in types_within(argument.type)}
    if may_run_methods(argument.type) and row.mark != "pure":
        return ANY_CALL
    if row.mark is None and kind_of(argument.type) in ("iterator", None):
        if not isinstance(argument.type, Union | Instance):
            return ANY_CALL
    is_mutable = kinds - {"int", "bool", "float", "str", "bytes", "tuple", "None", None}
    is_nested = any(isinstance(n, Recursive) for n in types_within(argument.type))
    return Effect.READS if is_mutable or is_nested else Effect.NONE


def _argument(body: Body, value: Value, wanted: Type, node: ast.AST) -> Value:
    if isinstance(value.type, Recursive) and value.type != wanted:
        value = converted(body, value, value.type.container)
    if wanted == NEVER != value.type:
        raise mismatch(value.type, wanted)
    if wanted == TRUTH:
        return truth(body, value)
    if wanted == ANY:
        return stored(body, value)
    if wanted in (INDEX, INT):
        return promoted(body, value, INT)
    match wanted:
        case Container("Callable", (*given, result)):
            return _callback(body, value, given, result, node)
        case Container("Iterable", (item,)):
            return _iterable(body, value, item, node)
        case Container("Mapping" | "dict", parts) if isinstance(value.type, Container):
            wanted = Container(value.type.kind, parts)
    if wanted == SIZED:
        is_tuple = isinstance(value.type, Tuple)
        return (
            _iterable(body, value, item_of(value.type) or NEVER, node)
            if is_tuple
            else value
        )
    return promoted(body, value, wanted)


def _iterable(body: Body, value: Value, item: Type, node: ast.AST) -> Value:
    if isinstance(value.type, Tuple):
        held = item_of(value.type)
        assert held is not None
        value = converted(body, value, Container("tuple", (held,)))
    if value.type == BYTES:
        value = by_row(body, "ojpack.ints", node, value)
    if item_of(value.type) == item:
        return value
    convert = _callback(
        body, of_parts(IDENTITY), [item_of(value.type) or NEVER], item, node
    )
    return replace(
        called("py::map", [convert, value], iterator_of(item)), form=Form.LAZY
    )


def _callback(
    body: Body, function: Value, given: list[Type], result: Type, node: ast.AST
) -> Value:
    """A C++ lambda. It owns the function, unless that is written inside the call."""
    capture, effects = "", function.effects
    if isinstance(function.type, Function):
        is_inline = body.program.closures.is_inline(function.type.definition)
        capture = "&" * is_inline
    is_literal = bool(function.parts) and all(
        n.constant is not None for n in function.parts
    )
    if is_literal and isinstance(function.type, Method):
        function = of_parts(function.type, literal(function.parts[0].constant))
    elif not capture and not body.program.spelling.is_known(function.type):
        name, owned = body.fresh_name("function"), stored(body, function)
        capture = f"{name} = {owned.text}"
        function = Value(name, function.type, is_atom=True)
    elif isinstance(function.type, Method):
        function = of_parts(function.type, of_parts(function.type.receiver))
    with body.nested() as block:
        names = _parameter_names(function.type, len(given))
        arguments = [
            Value(body.scoped_name(name), each, is_atom=True)
            for name, each in zip(names, given)
        ]
        if NEVER in given:
            raise NeverReturns
        value = promoted(body, body.call(function, arguments, node), result)
        body.emit(f"return {assignable(body, value, result).text};")
    text = "\n".join(line.text for line in block.lines)
    parameters = ", ".join(
        body.spell(each.type)
        + f" {each.text}" * bool(re.search(rf"\b{each.text}\b", text))
        for each in arguments
    )
    head = f"[{capture}]({parameters}) -> {body.spell(result)}"
    if len(block.lines) == 1:
        return Value(f"{head} {{ {text} }}", function.type, effects=effects)
    text = "\n".join(line.text for line in braced(Line(head), block.lines))
    return Value(text, function.type, effects=effects)


def _parameter_names(function: Type, count: int) -> list[str]:
    names = []
    if isinstance(function, Function):
        names = [each.arg for each in function.definition.args.args]
    return names if len(names) == count else ["item"] * count


def _filled(body: Body, fit: Fit, holes: dict[str, list[Value]], type_: Type) -> Value:
    cpp = fit.row.cpp
    for name in (name for name, values in holes.items() if not values):
        cpp = cpp.replace(f", ${name}", "")
    indexes = {each.name for each, (_, wanted) in fit.taken.items() if wanted == INDEX}
    if (found := _INFIX.fullmatch(cpp)) and found[2] in OPERATORS:
        [left], [right] = holes[found[1]], holes[found[3]]
        if left.type == INT == right.type and Form.PARTS not in (left.form, right.form):
            is_comparison = OPERATORS[found[2]] == Binding.COMPARISON
            if (right.form == Form.SMALL and not is_comparison) or found[2] == "%":
                left = stored(body, left)
            return infix(left, found[2], right, type_)
        left, right = (
            each if name in indexes else stored(body, each)
            for name, each in ((found[1], left), (found[3], right))
        )
        return infix(left, found[2], right, type_)
    if found := _PREFIX.fullmatch(cpp):
        return prefixed(found[1], stored(body, holes[found[2]][0]), type_)
    iterables = {each.name for each in fit.taken if kind_of(each.pattern) == "Iterable"}

    def text_of(hole: re.Match[str]) -> str:
        name = hole[1]
        if name == "result":
            return body.spell(type_)
        if name not in holes:
            return body.spell(fit.variables.get(name, NEVER))
        before, after = cpp[: hole.start()], cpp[hole.end() :]
        is_whole = before.endswith(("(", "[", ", ", "{", "= ")) and (
            after[:1] in ")],}"
        )
        keeps_form = name in indexes or name in iterables or before.endswith(" = ")
        values = [
            each if keeps_form and each.form != Form.PARTS else stored(body, each)
            for each in holes[name]
        ]
        return ", ".join(each.text if is_whole else each.tight() for each in values)

    text = re.sub(r"\$(\w+)", text_of, cpp)
    effects = effects_of(each for values in holes.values() for each in values)
    binding = Binding.POSTFIX if _is_postfix(cpp) else Binding.CONDITIONAL
    return Value(text, type_, binding if type_ != NONE else Binding.POSTFIX, effects)


def _is_postfix(cpp: str) -> bool:
    while (shorter := _BRACKETS.sub("", cpp)) != cpp:
        cpp = shorter
    return " " not in cpp and cpp[:1] not in "-~!*+"
