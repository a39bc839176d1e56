"""Chooses the row that takes a call's arguments with the least conversion."""

import ast
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ojpack.analysis.values.types import (
    BOOL,
    FLOAT,
    INT,
    NEVER,
    STR,
    Container,
    Instance,
    Plain,
    Recursive,
    Tuple,
    Type,
    Union,
    members,
    union,
)
from ojpack.cpp.layout.kinds import (
    DICTS,
    NUMBER,
    NUMBERS,
    item_of,
    joined,
    kind_of,
    narrows,
    widens,
)
from ojpack.cpp.layout.traits import Traits
from ojpack.cpp.library.rows import Parameter, Row

# An argument's position, or its keyword.
Key = int | str
# What the argument gives when it is called with these types, or None if it can't be.
ResultOfCall = Callable[[Key, tuple[Type, ...]], Type | None]
ANY, SIZED, TRUTH, INDEX, SMALL = map(
    Plain, ("Any", "Sized", "Truth", "index", "small")
)
# A bool becomes an int before a float, and a copy of a container comes last.
_TO_INT, _TO_FLOAT, _TO_UNION, _COPY = 1, 2, 3, 12
# Rows may differ in their results alone, as those of `open(0)` and `open(0, "rb")` do.
_OTHER_RESULT = 100


class Fit(NamedTuple):
    cost: int
    row: Row
    # For each parameter, the arguments that it takes, and the type that it wants.
    taken: dict[Parameter, tuple[list[Key], Type]]
    variables: dict[str, Type]
    result: Type


class Call(NamedTuple):
    arguments: Mapping[Key, Type]
    # The type that the analysis gives the result, where it is known.
    expected: Type | None
    result_of: ResultOfCall
    traits: Traits

    def best_fit(self, rows: Sequence[Row]) -> Fit | None:
        fits = []
        for row in rows:
            if (keys := _keys_taken(row, list(self.arguments))) is not None:
                for hint in dict.fromkeys([self.expected, None]):
                    if fit := self._fit(row, keys, hint):
                        if fit.cost == 0:
                            return fit
                        fits.append(fit)
        return min(fits, key=lambda fit: fit.cost, default=None)

    def _fit(
        self, row: Row, keys: dict[Parameter, list[Key]], hint: Type | None
    ) -> Fit | None:
        bounds: dict[str, list[Type]] = defaultdict(list)
        if hint is not None:
            if not isinstance(row.result, Container | Tuple):
                return None
            _collect(row.result, hint, bounds)
        pairs = [(each.pattern, key) for each, taken in keys.items() for key in taken]
        for pattern, key in pairs:
            _collect(pattern, self.arguments[key], bounds)
        for parameter, taken_keys in keys.items():
            if not taken_keys and isinstance(parameter.default, ast.Constant):
                default = type(parameter.default.value).__name__.removesuffix("Type")
                _collect(parameter.pattern, Plain(default), bounds)
        results: dict[Key, Type] = {}
        # Twice, since `reduce` calls its function with that function's own result.
        for pattern, key in pairs * 2:
            if isinstance(pattern, Container) and pattern.kind == "Callable":
                given = tuple(
                    _put(each, _solved(bounds)) for each in pattern.parts[:-1]
                )
                if (result := self.result_of(key, given)) is None:
                    return None
                results[key] = result
                _collect(pattern.parts[-1], result, bounds)
        variables = _solved(bounds)
        total = 0
        for pattern, key in pairs:
            wanted = _put(pattern, variables)
            if isinstance(wanted, Container) and key in results:
                cost = _cost(results[key], wanted.parts[-1], True)
            else:
                may_copy = row.mark != "mutates" or key != 0
                cost = _cost(self.arguments[key], wanted, may_copy)
            if cost is None:
                return None
            if cost == _TO_FLOAT and FLOAT not in self.arguments.values():
                cost = _TO_UNION + 2  # `inf_or_int + 1` must be able to stay an int
            total += 0 if is_variable(pattern) and cost == _TO_UNION else cost
        for trait, types in row.conditions:
            if not self.traits.holds(trait, *(_put(each, variables) for each in types)):
                return None
        ordered = [types[0] for trait, types in row.conditions if trait == "ordered"]
        if len(ordered) == 2:  # as in `a < b`
            if not self.traits.holds(
                "comparable", *(_put(n, variables) for n in ordered)
            ):
                return None
        result = _put(row.result, variables)
        if self.expected is not None and not widens(result, self.expected):
            if widens(result, self.expected, may_copy=True):
                total += _COPY + 1
            elif result != SMALL and not narrows(result, self.expected):
                total += _OTHER_RESULT
        taken = {each: (keys[each], _put(each.pattern, variables)) for each in keys}
        return Fit(total, row, taken, variables, result)


def _keys_taken(row: Row, keys: list[Key]) -> dict[Parameter, list[Key]] | None:
    positions = [key for key in keys if isinstance(key, int)]
    keywords = {key for key in keys if isinstance(key, str)}
    taken: dict[Parameter, list[Key]] = {}
    for parameter in row.parameters or ():
        if parameter.takes_the_rest:
            taken[parameter], positions = [*positions], []
        elif positions and not parameter.is_keyword_only:
            taken[parameter] = [positions.pop(0)]
        elif parameter.name in keywords:
            keywords.remove(parameter.name)
            taken[parameter] = [parameter.name]
        elif parameter.default:
            taken[parameter] = []
        else:
            return None
    return None if positions or keywords else taken


def is_variable(pattern: Type) -> bool:
    return isinstance(pattern, Plain) and len(pattern.name) == 1


def _collect(pattern: Type, given: Type, bounds: dict[str, list[Type]]) -> None:
    """Note what each type variable of `pattern` must be able to hold."""
    match pattern, given:
        case Plain(name), _ if is_variable(pattern):
            bounds[name].append(given)
        case _, Recursive(container):
            _collect(pattern, container, bounds)
        case Container("Iterable", (item,)), _:
            _collect(item, item_of(given) or NEVER, bounds)
        case Container("tuple", (item,)), Tuple(parts):
            _collect(item, joined(parts), bounds)
        case (Container(_, wanted), Container(_, parts)) | (
            Tuple(wanted),
            Tuple(parts),
        ):
            if kind_of(pattern) != "Callable":
                for inner, part in zip(wanted, parts):
                    _collect(inner, part, bounds)
        case Union(), _:
            rest = union(
                each for each in members(given) if each not in members(pattern)
            )
            for member in members(pattern):
                _collect(member, rest, bounds)


def _solved(bounds: Mapping[str, Sequence[Type]]) -> dict[str, Type]:
    """The first bound if it holds all, since `joined` may spell a trie's node anew."""
    return {
        name: types[0] if all(widens(n, types[0]) for n in types) else joined(types)
        for name, types in bounds.items()
    }


def _put(pattern: Type, variables: Mapping[str, Type]) -> Type:
    match pattern:
        case Plain(name) if is_variable(pattern):
            return variables.get(name, NEVER)
        case Container(kind, parts):
            return Container(kind, tuple(_put(each, variables) for each in parts))
        case Tuple(parts):
            return Tuple(tuple(_put(each, variables) for each in parts))
        case Union():
            return joined(_put(each, variables) for each in members(pattern))
    return pattern


def _only_fitting_members(found: Type, item: Type) -> bool:
    """`sum` of `int | str` items takes the ints, and raises TypeError on a string."""
    is_number = set(members(item)) <= NUMBERS
    fitting = union(
        n for n in members(found) if (n in NUMBERS if is_number else n == item)
    )
    others = [each for each in members(found) if each not in members(fitting)]
    # Python takes a Fraction for a number, and `[1, 2]` for a pair.
    may_serve = any(
        isinstance(each, Instance)
        or (item != STR and item_of(item) is not None and item_of(each) is not None)
        for each in others
    )
    return fitting == item and not may_serve


def _cost(given: Type, wanted: Type, may_copy: bool) -> int | None:
    if given == wanted or wanted in (ANY, TRUTH):
        return 0
    if isinstance(given, Recursive):
        return _cost(given.container, wanted, may_copy)
    match wanted, given:
        case Plain("index"), _:
            return _cost(given, INT, may_copy)
        case Plain("Sized"), _:
            is_sized = item_of(given) is not None and kind_of(given) != "iterator"
            return int(isinstance(given, Tuple)) if is_sized else None
        case Container("Iterable", (item,)), _:
            if (found := item_of(given)) is None:
                return None
            inner = _cost(found, item, False)
            if inner is None and _only_fitting_members(found, item):
                return _COPY
            return inner and inner + _TO_UNION
        case Container("Mapping" | "dict", parts), Container(kind, held) if (
            kind in DICTS and parts == held
        ):
            return 0
    if given == BOOL and wanted == INT:
        return _TO_INT
    if given in (BOOL, INT) and wanted == FLOAT:
        return _TO_FLOAT
    if widens(given, wanted):
        return _TO_UNION
    if given == BOOL and (wanted == NUMBER or INT in members(wanted)):
        return _TO_INT + _TO_UNION
    return _COPY if may_copy and widens(given, wanted, may_copy=True) else None
