"""Refuses the calls that a row would take, but would not do just as Python does."""

from collections.abc import Mapping

from ojpack.analysis.values.types import BOOL, NEVER, Instance, Type, members
from ojpack.cpp.code.values import Value
from ojpack.cpp.layout.classes import STAND_IN_MARK
from ojpack.cpp.layout.kinds import DICTS, item_of, kind_of, types_within
from ojpack.cpp.layout.traits import has_no_total_order
from ojpack.cpp.library.matching import Fit, Key, is_variable
from ojpack.cpp.lowering.state.body import Body
from ojpack.cpp.refusal import Obstacle

COUNTING = ("collections.Counter", "Counter.update", "Counter.subtract")
# The rows of each raise TypeError on items of these kinds, among items of another.
_TAKEN_BY_PYTHON = {
    "bytes.join": ("bytearray", "array"),
    "itertools.accumulate": ("str", "bytes", "list", "tuple"),
    "math.prod": ("str", "bytes", "list", "tuple"),
}


def check_exact(
    body: Body, name: str, fit: Fit, arguments: Mapping[Key, Value]
) -> None:
    # The kind that each parameter asks for, and the kind that it gets.
    kinds = [
        (kind_of(parameter.pattern), kind_of(arguments[key].type))
        for parameter, (keys, _) in fit.taken.items()
        for key in keys
    ]
    if name in ("itertools.accumulate", "itertools.count"):
        _check_first_item(fit, arguments)
    if name in ("heapq.nsmallest", "heapq.nlargest", "heapq.merge", "heapq.merge_star"):
        _check_ties(body, name, fit.variables.get("K") or fit.variables["T"])
    if name in _TAKEN_BY_PYTHON:
        _check_other_items(name, fit, arguments)
    if name in (*COUNTING, "operator.ior"):
        if ("dict", "Counter") in kinds[:1] or any(
            ("Iterable", kind) in kinds for kind in DICTS
        ):
            raise Obstacle(
                "the C++ can't update a Counter from these types",
                "Change each count in a loop.",
            )
    if name == "operator.or_" and kinds[0][0] == "dict":
        if kinds[1][1] in ("defaultdict", "OrderedDict"):
            raise Obstacle(
                f"this `|` gives a {kinds[1][1]}, where the C++ would give a dict",
                "Write `{**a, **b}`.",
            )


def _check_first_item(fit: Fit, arguments: Mapping[Key, Value]) -> None:
    """`count(True)` gives True first, where its row would give 1."""
    for parameter, (keys, wanted) in fit.taken.items():
        if parameter.name in ("start", "initial") and BOOL not in members(wanted):
            if any(arguments[key].type == BOOL for key in keys):
                raise Obstacle("the C++ can't start from a bool", "Start from 0 or 1.")


def _check_other_items(name: str, fit: Fit, arguments: Mapping[Key, Value]) -> None:
    for parameter, (keys, _) in fit.taken.items():
        if kind_of(parameter.pattern) == "Iterable":
            wanted = item_of(parameter.pattern) or NEVER
            given = item_of(arguments[keys[0]].type) or NEVER
            others = {kind_of(n) for n in members(given) if n not in members(wanted)}
            if not is_variable(wanted) and others.intersection(_TAKEN_BY_PYTHON[name]):
                raise Obstacle(
                    f"the C++ has no `{name}` for items of type {given}",
                    "Give all the items one type.",
                )


def _check_ties(body: Body, name: str, key: Type) -> None:
    """Where two items are neither less nor equal, the layout of a heap decides."""
    defines = body.program.classes.defines
    for each in types_within(key):
        may_tie = has_no_total_order(each)
        if isinstance(each, Instance) and not defines(each.definition, STAND_IN_MARK):
            may_tie = any(defines(each.definition, n) for n in ("__lt__", "__gt__"))
        if may_tie:
            raise Obstacle(
                f"`{name}` may order two {each} that tie differently in the C++",
                "Use `sorted`, or a `key` that gives numbers or tuples.",
            )
