"""The standard functions that need more than a row, such as `float` or `exit`."""

import ast
import math
from functools import partial

from ojpack.analysis.values.types import (
    INT,
    NEVER,
    NONE,
    STR,
    Container,
    Instance,
    Plain,
    Standard,
    Type,
    Union,
    members,
)
from ojpack.cpp.code.literals import NONE_VALUE, literal
from ojpack.cpp.code.values import (
    Value,
    boolean,
    called,
    of_parts,
)
from ojpack.cpp.layout.classes import STAND_IN_MARK
from ojpack.cpp.layout.kinds import (
    DICTS,
    EXCEPTION,
    item_of,
    kind_of,
    types_within,
)
from ojpack.cpp.lowering.operations.class_tests import class_of, is_instance
from ojpack.cpp.lowering.operations.comparisons import comparison
from ojpack.cpp.lowering.operations.copies import deep_copy, shallow_copy
from ojpack.cpp.lowering.operations.extremes import extreme_of
from ojpack.cpp.lowering.operations.folds import FOLDS, folded
from ojpack.cpp.lowering.operations.formatting import (
    concatenated,
    formatted,
    printable,
    printed,
)
from ojpack.cpp.lowering.operations.indexes import MATH_OF_INTS
from ojpack.cpp.lowering.operations.inexact_rows import COUNTING
from ojpack.cpp.lowering.operations.iteration import iterable, stepped
from ojpack.cpp.lowering.operations.operators import NAMES, binary
from ojpack.cpp.lowering.operations.own_calls import (
    Arguments,
    flattened,
    special_method,
)
from ojpack.cpp.lowering.operations.rows import (
    IDENTITY,
    best_fit,
    by_row,
    rows_for,
    standard_call,
)
from ojpack.cpp.lowering.operations.starred_calls import (
    takes_sets,
    with_many_sets,
    with_stars,
)
from ojpack.cpp.lowering.operations.subscripts import item_at, slice_value
from ojpack.cpp.lowering.state.body import Body, NeverReturns
from ojpack.cpp.lowering.state.branching import by_cases
from ojpack.cpp.lowering.state.conversions import (
    truth,
)
from ojpack.cpp.lowering.state.displays import dict_of_values
from ojpack.cpp.refusal import Obstacle

_BY_METHOD = "abs divmod float hash int iter len next pow reversed round".split()
# Each takes an iterable of iterables, and has a row for an iterable of iterators.
_OVER_ITERABLES = """builtins.zip_star itertools.chain_star itertools.product_star
    itertools.chain.from_iterable heapq.merge_star""".split()
_EXITS = ("builtins.exit", "builtins.quit", "sys.exit")
_COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
_OF_TWO_INTS = {name.strip("_"): name for name in NAMES.values()}


def call_standard(
    body: Body, name: str, given: Arguments, node: ast.AST, expected: Type | None
) -> Value:
    """`name` is a function's, or a builtin method's such as `list.append`."""
    if name == "builtins.print":
        return printed(body, given, node)
    values = [each for each in given.positional if isinstance(each, Value)]
    call = partial(call_standard, body)
    has_stars = len(values) != len(given.positional)
    if takes_sets(name) and (has_stars or len(values) > 2) and not given.keywords:
        types = dict[int | str, Value](enumerate(values))
        if has_stars or not best_fit(body, name, types, node, expected):
            return with_many_sets(body, call, name, given, node, expected)
    if has_stars:
        return with_stars(body, call, name, given, node, expected)
    if name in FOLDS and (total := folded(body, name, given, node, expected)):
        return total
    if not given.keywords and (result := _special(body, name, values, node, expected)):
        return result
    module, _, word = name.rpartition(".")
    if word in ("min", "max") and module == "builtins" and len(values) > 1:
        values = [flattened(body, values, node)]
    if name == "builtins.dict" and not values and given.keywords:
        assert isinstance(expected, Container)
        pairs = [(literal(key), value) for key, value in given.keywords.items()]
        return dict_of_values(body, expected, pairs)
    if word == "update" and module in DICTS and given.keywords and len(values) == 1:
        owner, named = body.held(values[0]), given.keywords.items()
        for key, value in [(literal(key), body.held(each)) for key, each in named]:
            body.discard(by_row(body, "operator.setitem", node, owner, key, value))
        return NONE_VALUE
    if name in COUNTING and any(_is_safe_dict(body, each) for each in values):
        raise Obstacle(
            "the C++ can't take a Counter's counts from a SafeDict",
            "Copy each count in a loop over `items()`.",
        )
    arguments: dict[int | str, Value] = dict(enumerate(values))
    arguments.update(given.keywords.items())
    if any(_needs_iterating(body, each) for each in values):
        if not best_fit(body, name, arguments, node, expected):
            for position, value in enumerate(values):
                if _needs_iterating(body, value):
                    arguments[position] = iterable(body, value, node)
    if name in _OVER_ITERABLES and values:
        is_mixed = len(members(item_of(arguments[0].type) or NEVER)) > 1
        if is_mixed or not best_fit(body, name, arguments, node, expected):
            arguments[0] = _as_iterators(body, arguments[0], node)
    if name == "itertools.accumulate" and len(values) == 1 and "func" not in arguments:
        if not best_fit(body, name, arguments, node, expected):
            arguments["func"] = of_parts(Standard("operator.add"))
    return standard_call(body, name, arguments, node, expected)


def _is_safe_dict(body: Body, value: Value) -> bool:
    return isinstance(value.type, Instance) and all(
        body.program.classes.defines(value.type.definition, name)
        for name in (STAND_IN_MARK, "keys")
    )


def _needs_iterating(body: Body, value: Value) -> bool:
    if isinstance(value.type, Instance):
        return body.program.classes.defines(value.type.definition, "__iter__")
    name = value.type.name if isinstance(value.type, Standard | Plain) else None
    return bool(rows_for(f"{name}.__iter__"))


def _as_iterators(body: Body, parts: Value, node: ast.AST) -> Value:
    parts = iterable(body, parts, node)
    return by_row(
        body, "builtins.map", node, of_parts(Standard("builtins.iter")), parts
    )


def _special(
    body: Body, name: str, values: list[Value], node: ast.AST, expected: Type | None
) -> Value | None:
    module, _, word = name.rpartition(".")
    if name == IDENTITY.name:
        return values[0]
    if name == "ojpack.report":
        kind = Value(f"{values[0].text}.name", STR)
        pieces = [literal("Exception in thread: "), kind, literal(": "), values[0]]
        error = of_parts(Standard("sys.stderr"))
        return printed(
            body, Arguments([concatenated(body, pieces)], {"file": error}), node
        )
    if name == "operator.abs":  # `from operator import *` hides the builtin
        return call_standard(body, "builtins.abs", Arguments(values), node, expected)
    if name == "operator.index" and len(values) == 1:
        if index := special_method(body, "__index__", node, values[0]):
            return by_row(body, name, node, index)
    if module == "operator" and len(values) == 2:
        if word in _COMPARISONS:
            return comparison(body, word, node, *values)
        if word == "getitem":
            return item_at(body, node, expected, *values)
        if word in NAMES.values():
            return binary(body, word, node, expected, *values)
    if module in ("int", "builtins.int") and word.strip("_") in _OF_TWO_INTS:
        # As in `map(int.__sub__, a, b)`.
        if [each.type for each in values] == [INT, INT]:
            return binary(body, _OF_TWO_INTS[word.strip("_")], node, expected, *values)
    if name in _EXITS and len(values) <= 1:
        codes = [printable(body, each) for each in values]
        body.end_with(f"{called('py::exit', codes, NONE).text};")
        raise NeverReturns
    if module == "copy" and len(values) == 1:
        if word == "copy" and isinstance(values[0].type, Instance):
            return shallow_copy(body, values[0])
        if word == "deepcopy":
            if any(isinstance(each, Instance) for each in types_within(values[0].type)):
                return deep_copy(body, values[0])
    if module == "math" and word not in ("prod", "dist", "fsum", *MATH_OF_INTS):
        return _math_of_instance(body, name, values, node, expected)
    if module != "builtins" or not values:
        return None
    first = values[0]
    if word == "open" and first.type == INT and first.constant not in (0, None):
        raise Obstacle("the C++ opens only `open(0)`", "Write to `sys.stdout`.")
    if word == "next" and len(values) == 2 and (items := stepped(body, first, node)):
        return by_row(body, name, node, items, values[1], expected=expected)
    if word in _BY_METHOD and any(isinstance(n, Instance) for n in members(first.type)):
        if isinstance(first.type, Union):
            rest = [body.repeatable(each) for each in values[1:]]

            def build(member: Value) -> Value:
                return call_standard(
                    body, name, Arguments([member, *rest]), node, expected
                )

            return by_cases(body, first, build, expected)
        return special_method(body, f"__{word}__", node, *values)
    match word, values:
        case "min" | "max", [_, _, *_]:
            return extreme_of(body, word, values, node)
        case "pow", [base, exponent]:
            return binary(body, "pow", node, expected, base, exponent)
        case "float", [
            Value(constant="inf" | "-inf" | "INF" | "Inf" | "infinity" as text)
        ]:
            return literal(float(text))
        case "int", [Value(constant=float(number))] if math.isfinite(number):
            return literal(int(number))
        case "slice", [stop]:
            return slice_value(body, node, [NONE_VALUE, stop])
        case "slice", _:
            return slice_value(body, node, values)
        case "bool", [value]:
            return truth(body, value)
        case "str", [value] if (
            isinstance(value.type, Instance)
            or value.type == EXCEPTION
            or kind_of(value.type) == "defaultdict"
        ):
            return concatenated(body, [value])
        case "repr", [value] if kind_of(value.type) == "defaultdict":
            return concatenated(body, [value])
        case "format", [value, *spec]:
            piece = formatted(body, value, None, spec[0] if spec else literal(""))
            return concatenated(body, [piece])
        case "isinstance", [value, classes]:
            return is_instance(body, value, classes)
        case "type", [value]:
            return by_cases(body, value, partial(class_of, body))
        case "callable", [value] if not isinstance(value.type, Union | Instance):
            body.discard(value)
            return boolean(kind_of(value.type) is None)
    return None


def _math_of_instance(
    body: Body, name: str, values: list[Value], node: ast.AST, expected: Type | None
) -> Value | None:
    """`math.floor` asks for `__floor__`, and `math.sqrt` for `__float__`."""
    word = name.removeprefix("math.")
    has_instance = [
        any(isinstance(each, Instance) for each in members(n.type)) for n in values
    ]
    if not any(has_instance):
        return None
    position = has_instance.index(True)
    given = [body.held(each) for each in values] if len(values) > 1 else values

    def call_with(number: Value) -> Value:
        if isinstance(number.type, Instance):
            is_rounding = word in ("floor", "ceil", "trunc")
            if is_rounding and (
                own := special_method(body, f"__{word}__", node, number)
            ):
                return own
            real = special_method(body, "__float__", node, number)
            if not real or word == "trunc" or expected == INT and not is_rounding:
                raise Obstacle(
                    f"the C++ has no `{name}` for a {number.type}",
                    "Convert it with `int` or `float` first.",
                )
            number = real
        numbers = [*given[:position], number, *given[position + 1 :]]
        return call_standard(body, name, Arguments(numbers), node, expected)

    return by_cases(body, given[position], call_with, expected)
