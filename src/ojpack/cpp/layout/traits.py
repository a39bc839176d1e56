"""What the runtime can do with a type: order, hash, compare or print its values.

The answer is no where C++ would fail to compile, or would differ from Python.
"""

import ast
from collections.abc import Iterable
from itertools import chain, product

from ojpack.analysis.flow.solver import spread
from ojpack.analysis.values.types import (
    BYTES,
    INT,
    NEVER,
    NONE,
    RANGE,
    STR,
    Container,
    Function,
    Instance,
    Recursive,
    Tuple,
    Type,
    Union,
    members,
)
from ojpack.cpp.layout.classes import Classes
from ojpack.cpp.layout.kinds import BYTEARRAY, NUMBERS, kind_of, types_within

_SCALARS = NUMBERS | {STR, BYTES, NONE, NEVER}
_ORDERINGS = ("__lt__", "__gt__")
# On sets, `<` means a subset. On dicts it raises TypeError, as it does in the runtime.
_UNSORTED = ("set", "frozenset", "dict", "defaultdict", "OrderedDict")


class Traits:
    def __init__(self, classes: Classes) -> None:
        self._classes = classes
        # What the program does to which types, as `runtime_for` is told.
        self.operations: set[str] = set()
        # A record may hold itself, as a tree's node does.
        self._asking: set[tuple[str, Instance | Recursive]] = set()

    def note_use(self, type_: Type) -> None:
        """A program that only parses numbers from its strings needs no Unicode."""
        if any(each in (STR, BYTES) for each in types_within(type_)):
            self.operations.add("takes:str")

    def holds(self, trait: str, *types: Type) -> bool:
        if trait not in ("printable", "copyable") and self._mixes_classes(types):
            return False
        if trait == "comparable":
            if len(set(types)) > 1:
                self.operations.add("compare:mixed")
            return all(self.holds("equatable", each) for each in types)
        [type_] = types
        if trait == "copyable":
            return all(
                kind_of(n) not in (None, "iterator") or isinstance(n, Union)
                for n in types_within(type_)
            )
        if trait != "printable":
            self.operations.add(f"compare:{kind_of(type_)}")
            if trait == "ordered":
                self.operations.add(f"order:{kind_of(type_)}")
        elif not isinstance(type_, Union) and type_ not in (*NUMBERS, STR, NONE):
            self.operations.add("show")
            if STR in types_within(type_):
                self.operations.add("repr:str")
        match type_:
            case Union():
                asked = list(members(type_))
                if trait == "printable" and INT in asked:
                    # It may be a trie's count. For a node, the runtime would stop.
                    asked = [n for n in asked if not _is_node(n, "defaultdict")]
                    if len(asked) < len(type_.members):
                        self.operations.add("show")
                return all(self.holds(trait, each) for each in asked)
            case Tuple(parts):
                return all(self.holds(trait, each) for each in parts)
            case Container(kind) if trait == "ordered" and kind in _UNSORTED:
                return self.holds("equatable", type_)
            case Function() if trait == "ordered":
                self.operations.add("order:function")
                return True  # only a tie between two `(cost, function)` compares them
            case Container(kind, parts):
                return kind in _KINDS[trait] and all(
                    self.holds(trait, each) for each in parts
                )
            case Recursive():
                return self._holds_for_recursive(trait, type_)
            case Instance():
                return self._holds_for_instance(trait, type_)
        if type_ == BYTEARRAY:
            return trait != "hashable"
        return type_ in _SCALARS or (type_ == RANGE and trait != "ordered")

    def _mixes_classes(self, types: Iterable[Type]) -> bool:
        """The runtime calls `__eq__` and `__lt__` only within one class."""
        found = {member for each in types for member in members(each)} - {NONE}
        if len(found) > 1 and any(map(self._compares_by_value, found)):
            return True
        if any(isinstance(each, Recursive) for each in found):
            inside = (inner for each in found for inner in types_within(each))
            return any(map(self._compares_by_value, inside))
        parts = [each.parts for each in found if isinstance(each, Tuple | Container)]
        if all(isinstance(each, Tuple) for each in found):
            return (
                any(map(self._mixes_classes, zip(*parts))) if len(parts) > 1 else False
            )
        return len(parts) > 1 and self._mixes_classes(chain.from_iterable(parts))

    def _compares_by_value(self, type_: Type) -> bool:
        if not isinstance(type_, Instance):
            return False
        names = ("__eq__", *_ORDERINGS)
        is_own = any(self._classes.defines(type_.definition, name) for name in names)
        return is_own or self._classes.record(type_) is not None

    def _holds_for_recursive(self, trait: str, type_: Recursive) -> bool:
        """A trie's count has the type `int | ...`, so the nodes must compile too."""
        container = type_.container
        # `may_run_methods` would not see an instance in there.
        has_instance = any(isinstance(n, Instance) for n in types_within(container))
        if trait == "hashable" or has_instance:
            return False
        if (trait, type_) in self._asking:
            return True
        self._asking.add((trait, type_))
        answer = self.holds(trait, container)
        self._asking.remove((trait, type_))
        return answer

    def _holds_for_instance(self, trait: str, instance: Instance) -> bool:
        methods, record = instance.special_methods, self._classes.record(instance)
        defines = self._classes.defines
        if (trait, instance) in self._asking:
            return True
        if any(name in methods for name in _METHODS[trait]):
            return True
        if any(defines(instance.definition, name) for name in _METHODS[trait]):
            return False  # the analysis saw no call of it
        has_equality = defines(instance.definition, "__eq__")
        if record is None or not (record.has_equality or trait == "printable"):
            # With no `__lt__`, ordering raises TypeError, which only a tie reaches.
            return trait != "printable" and not (trait == "hashable" and has_equality)
        if trait == "ordered" and not record.is_ordered:
            return self._holds_for_instance("equatable", instance)
        if trait == "hashable" and not record.is_hashable:
            return False
        is_printed = trait == "printable"
        names = [
            field.name
            for field in record.fields
            if (field.is_shown if is_printed else field.is_compared)
        ]
        self._asking.add((trait, instance))
        answer = all(self.holds(trait, instance.attributes[name]) for name in names)
        self._asking.remove((trait, instance))
        return answer


def _is_node(type_: Type, *kinds: str) -> bool:
    """Whether it is a container of such a kind that holds itself, as a trie's does."""
    plain = type_.container if isinstance(type_, Recursive) else type_
    is_nested = any(isinstance(each, Recursive) for each in types_within(type_))
    return is_nested and kind_of(plain) in kinds


def has_no_total_order(type_: Type) -> bool:
    return kind_of(type_) in _UNSORTED or isinstance(type_, Function)


def may_run_methods(type_: Type) -> bool:
    """Whether comparing, hashing or printing its values may run the user's code."""
    return any(each.special_methods for each in instances_reached(type_))


def instances_reached(type_: Type) -> Iterable[Instance]:
    """A dataclass or a named tuple compares, hashes and prints its fields too."""

    def within(types: Iterable[Type]) -> list[Instance]:
        return [n for t in types for n in types_within(t) if isinstance(n, Instance)]

    def in_fields(instance: Instance) -> list[Instance]:
        match instance.definition:
            case ast.ClassDef(bases=[], decorator_list=[]):
                return []
        return within(instance.attributes.values())

    return spread(within([type_]), in_fields)


def may_be_equal(a: Type, b: Type) -> bool:
    """False for `1 == "1"`, which C++ wouldn't compile."""
    for x, y in product(members(a), members(b)):
        if x == y or {x, y} <= NUMBERS or {x, y} == {BYTES, BYTEARRAY}:
            return True
        if not ({x, y} & _SCALARS) or Instance in (type(x), type(y)):
            return True
    return False


_SEQUENCES = ("list", "tuple", "deque")
_ALL = (*_SEQUENCES, "set", "frozenset", "dict", "Counter", "OrderedDict", "array")
_KINDS = {
    "ordered": _SEQUENCES,
    "hashable": ("tuple", "frozenset"),
    "equatable": (*_ALL, "defaultdict", "keys", "items"),
    "printable": (*_ALL, "keys", "values", "items"),
}
_METHODS = {
    "ordered": _ORDERINGS,
    "hashable": ("__hash__",),
    "equatable": ("__eq__",),
    "printable": ("__str__", "__repr__"),
}
