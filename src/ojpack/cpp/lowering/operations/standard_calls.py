"""The standard functions that need more than a row, such as `isinstance`."""

import ast
import math
from functools import partial, reduce

from ojpack.analysis.values.types import (
    BOOL,
    INT,
    NEVER,
    NONE,
    STR,
    Class,
    Container,
    Instance,
    Plain,
    Recursive,
    Standard,
    Type,
    Union,
    members,
)
from ojpack.cpp.code.literals import NONE_VALUE, literal
from ojpack.cpp.code.values import (
    ANY_CALL,
    Effect,
    Value,
    boolean,
    called,
    infix,
    of_parts,
)
from ojpack.cpp.layout.classes import SET_MARK, STAND_IN_MARK
from ojpack.cpp.layout.kinds import (
    DICTS,
    EXCEPTION,
    item_of,
    joined,
    kind_of,
    types_within,
)
from ojpack.cpp.layout.traits import may_run_methods
from ojpack.cpp.lowering.operations.copies import deep_copy, shallow_copy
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
from ojpack.cpp.lowering.operations.operators import (
    NAMES,
    binary,
    comparison,
    item_at,
    slice_value,
)
from ojpack.cpp.lowering.operations.own_calls import (
    Arguments,
    Starred,
    as_arguments,
    check_count,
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
from ojpack.cpp.lowering.state.body import Body, NeverReturns, PythonRaises
from ojpack.cpp.lowering.state.branching import by_cases, chosen
from ojpack.cpp.lowering.state.conversions import (
    converted,
    is_member,
    stored,
    truth,
    tuple_fields,
)
from ojpack.cpp.lowering.state.displays import dict_of_values
from ojpack.cpp.refusal import Obstacle

_BY_METHOD = "abs divmod float hash int iter len next pow reversed round".split()
# The rows of any other function may take fewer arguments than Python does.
_FIXED_COUNTS = ("builtins.range", "builtins.pow", "builtins.round", "math.log")
# Their rows may have one count only, but any other count is no TypeError in Python.
_TAKE_OTHER_COUNTS = """count deepcopy endswith hex index intersection_update lstrip
    readline readlines replace rfind rstrip startswith strip subtract tee truncate
    update""".split()
_SETS = ("set", "frozenset")
# To these methods of a set, several arguments are as one with all their items.
_UNITING = ("union", "update", "difference", "difference_update")
# Each takes an iterable of iterables, and has a row for an iterable of iterators.
_OVER_ITERABLES = """builtins.zip_star itertools.chain_star itertools.product_star
    itertools.chain.from_iterable heapq.merge_star""".split()
_EXITS = ("builtins.exit", "builtins.quit", "sys.exit")
_COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
_OF_TWO_INTS = {name.strip("_"): name for name in NAMES.values()}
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


def call_standard(
    body: Body, name: str, given: Arguments, node: ast.AST, expected: Type | None
) -> Value:
    """`name` is a function's, or a builtin method's such as `list.append`."""
    if name == "builtins.print":
        return printed(body, given, node)
    values = [each for each in given.positional if isinstance(each, Value)]
    has_stars = len(values) != len(given.positional)
    if _takes_sets(name) and (has_stars or len(values) > 2) and not given.keywords:
        types = dict[int | str, Value](enumerate(values))
        if has_stars or not best_fit(body, name, types, node, expected):
            return _with_many_sets(body, name, given, node, expected)
    if has_stars:
        return _with_stars(body, name, given, node, expected)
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


def _takes_sets(name: str) -> bool:
    kind, _, word = name.removeprefix("builtins.").rpartition(".")
    return kind in _SETS and word in (*_UNITING, "intersection")


def _with_many_sets(
    body: Body, name: str, given: Arguments, node: ast.AST, expected: Type | None
) -> Value:
    first, *rest = given.positional
    if isinstance(first, Value):
        first, others = body.held(first), flattened(body, rest, node)
    else:  # as in `set.union(*sets)`
        sets = body.held(flattened(body, given.positional, node), "sets")
        check_count(body, sets, "<", 1, node)
        first = by_row(body, "operator.getitem", node, sets, literal(0))
        ends = literal(1), NONE_VALUE, NONE_VALUE
        others = by_row(body, "operator.getslice", node, sets, *ends)
    if name.endswith(_UNITING):
        others = call_standard(
            body, "itertools.chain_star", Arguments([others]), node, None
        )
    else:
        name += "_star"
    return by_row(body, name, node, first, others, expected=expected)


def _with_stars(
    body: Body, name: str, given: Arguments, node: ast.AST, expected: Type | None
) -> Value:
    if name in ("builtins.min", "builtins.max") or rows_for(f"{name}_star"):
        match given.positional:
            case [Starred(whole)]:
                pass
            case _:
                whole = flattened(body, given.positional, node)
        if rows_for(f"{name}_star"):
            name += "_star"
        elif sum(isinstance(each, Value) for each in given.positional) < 2:
            return _extreme_of_spread(body, name, whole, given, node, expected)
        return call_standard(
            body, name, Arguments([whole], given.keywords), node, expected
        )
    stars = [i for i, each in enumerate(given.positional) if isinstance(each, Starred)]
    counts = _argument_counts(name)
    if not counts or len(stars) != 1:
        raise Obstacle(
            "ojpack can't tell how many arguments this `*` gives",
            "Loop over the items, or unpack them first: `a, b = items`.",
        )
    before, star, *after = given.positional[: stars[0]], *given.positional[stars[0] :]
    assert isinstance(star, Starred)
    items = body.repeatable(star.items, "items")
    others = len(before) + len(after)

    def with_count(count: int) -> Value:
        spread = [*before, *as_arguments(body, items, count, node), *after]
        return call_standard(
            body, name, Arguments(spread, given.keywords), node, expected
        )

    *fewer, most = [count - others for count in counts if count >= others] or [0]
    length = by_row(body, "builtins.len", node, items)
    paths = [
        (infix(length, "==", literal(n), BOOL), partial(with_count, n)) for n in fewer
    ]
    if not paths:
        return with_count(most)
    return chosen(body, [*paths, (None, partial(with_count, most))], expected)


def _extreme_of_spread(
    body: Body,
    name: str,
    items: Value,
    given: Arguments,
    node: ast.AST,
    expected: Type | None,
) -> Value:
    """With one word, `max(*words)` is `max(word)`, which gives a letter."""
    items = body.held(by_row(body, "builtins.list", node, items), "items")
    keywords = {key: body.repeatable(each) for key, each in given.keywords.items()}

    def extreme(is_alone: bool) -> Value:
        if is_alone and _has_no_items(body, item_of(items.type)):
            raise PythonRaises("TypeError", "object is not iterable", is_reworded=True)
        among = (
            by_row(body, "operator.getitem", node, items, literal(0))
            if is_alone
            else items
        )
        return call_standard(body, name, Arguments([among], keywords), node, expected)

    is_alone = infix(by_row(body, "builtins.len", node, items), "==", literal(1), BOOL)
    paths = [(is_alone, partial(extreme, True)), (None, partial(extreme, False))]
    return chosen(body, paths, expected)


def _has_no_items(body: Body, type_: Type | None) -> bool:
    classes = body.program.classes
    return (
        isinstance(type_, Instance)
        and not classes.is_named_tuple(type_)
        and classes.names_in(type_.definition).isdisjoint(("__iter__", "__getitem__"))
    )


def _argument_counts(name: str) -> list[int]:
    """The numbers of positional arguments that it takes, where those are known."""
    counts: set[int] = set()
    for row in rows_for(name):
        given = [each for each in row.parameters or () if not each.is_keyword_only]
        if any(each.takes_the_rest for each in given):
            return []
        counts.update(range(sum(not each.default for each in given), len(given) + 1))
    if len(counts) == 1 and name.rpartition(".")[2] not in _TAKE_OTHER_COUNTS:
        return [*counts]
    return sorted(counts) if name in _FIXED_COUNTS else []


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
        if [each.type for each in values] == [
            INT,
            INT,
        ]:  # as in `map(int.__sub__, a, b)`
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
            return _extreme(body, word, values, node)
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
            return by_cases(body, value, partial(_class_of, body))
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


def _extreme(body: Body, word: str, values: list[Value], node: ast.AST) -> Value:
    """`max(1, 1.0)` is `1`, so no argument may become another type."""
    type_ = joined(each.type for each in values)
    if not body.program.traits.holds("ordered", type_):
        if any(isinstance(each, Instance) for each in members(type_)):
            held = [body.held(each) for each in values]
            return reduce(partial(_better, body, word, node), held)
        raise Obstacle(
            f"the C++ can't order values of type {type_}", "Compare numbers."
        )
    values = list(map(body.safe_from_methods, values))
    alike = [stored(body, converted(body, each, type_)) for each in values]
    effects = ANY_CALL if may_run_methods(type_) else Effect.NONE
    return reduce(lambda a, b: called(f"py::{word}", [a, b], type_, effects), alike)


def _better(body: Body, word: str, node: ast.AST, best: Value, other: Value) -> Value:
    """For values of several classes, which the runtime can't compare."""
    order = "lt" if word == "min" else "gt"
    is_better = truth(body, comparison(body, order, node, other, best))
    return body.held(chosen(body, [(is_better, lambda: other), (None, lambda: best)]))


def _class_of(body: Body, value: Value) -> Value:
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
