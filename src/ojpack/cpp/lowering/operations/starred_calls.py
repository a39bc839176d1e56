"""A call of a standard function with a `*`, or with any number of sets."""

import ast
from collections.abc import Callable
from functools import partial

from ojpack.analysis.values.types import (
    BOOL,
    Instance,
    Type,
)
from ojpack.cpp.code.literals import NONE_VALUE, literal
from ojpack.cpp.code.values import (
    Value,
    infix,
)
from ojpack.cpp.layout.kinds import (
    item_of,
)
from ojpack.cpp.lowering.operations.own_calls import (
    Arguments,
    Starred,
    as_arguments,
    check_count,
    flattened,
)
from ojpack.cpp.lowering.operations.rows import (
    by_row,
    rows_for,
)
from ojpack.cpp.lowering.state.body import Body, PythonRaises
from ojpack.cpp.lowering.state.branching import chosen
from ojpack.cpp.refusal import Obstacle

# It lowers a call that has no `*`.
Call = Callable[[str, Arguments, ast.AST, Type | None], Value]
# The rows of any other function may take fewer arguments than Python does.
_FIXED_COUNTS = ("builtins.range", "builtins.pow", "builtins.round", "math.log")
# Their rows may have one count only, but any other count is no TypeError in Python.
_TAKE_OTHER_COUNTS = """count deepcopy endswith hex index intersection_update lstrip
    readline readlines replace rfind rstrip startswith strip subtract tee truncate
    update""".split()
_SETS = ("set", "frozenset")
# To these methods of a set, several arguments are as one with all their items.
_UNITING = ("union", "update", "difference", "difference_update")


def takes_sets(name: str) -> bool:
    kind, _, word = name.removeprefix("builtins.").rpartition(".")
    return kind in _SETS and word in (*_UNITING, "intersection")


def with_many_sets(
    body: Body,
    call: Call,
    name: str,
    given: Arguments,
    node: ast.AST,
    expected: Type | None,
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
        others = call("itertools.chain_star", Arguments([others]), node, None)
    else:
        name += "_star"
    return by_row(body, name, node, first, others, expected=expected)


def with_stars(
    body: Body,
    call: Call,
    name: str,
    given: Arguments,
    node: ast.AST,
    expected: Type | None,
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
            return _extreme_of_spread(body, call, name, whole, given, node, expected)
        return call(name, Arguments([whole], given.keywords), node, expected)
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
        return call(name, Arguments(spread, given.keywords), node, expected)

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
    call: Call,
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
        return call(name, Arguments([among], keywords), node, expected)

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
