"""Which of the program's functions only read, and so may run in any order."""

import ast
from collections.abc import Iterable
from functools import cached_property

from ojpack.analysis.flow.solver import spread
from ojpack.analysis.values.typed_program import Copy, TypedProgram
from ojpack.analysis.values.types import (
    BYTES,
    STR,
    Class,
    Function,
    Method,
    Standard,
    Type,
    members,
)
from ojpack.cpp.layout.classes import Classes
from ojpack.cpp.layout.kinds import NUMBERS, kind_of, types_within
from ojpack.cpp.layout.traits import instances_reached
from ojpack.cpp.layout.variables import own_nodes

CACHES = ("functools.lru_cache", "functools.cache")
_CALLED_BACK = "eq lt gt le ge hash repr str bool len".split()
_READING_FUNCTIONS = (
    frozenset(
        f"builtins.{name}"
        for name in """abs all any bin bool chr dict divmod enumerate float hash int
    isinstance len list max min ord pow range repr reversed round set sorted str sum
    tuple type zip""".split()
    )
    | {"collections.defaultdict"}
)
_READING_METHODS = ("copy", "count", "get", "index")
_IMMUTABLE = (*NUMBERS, STR, BYTES)
_NEVER_PURE = (ast.Global, ast.Nonlocal, ast.Yield, ast.YieldFrom, ast.Delete)


class Purity:
    def __init__(self, program: TypedProgram, classes: Classes) -> None:
        self._classes = classes
        self._program = program
        self._callees: dict[Copy, list[Copy] | None] = {}

    def only_read(self, functions: Iterable[Copy]) -> bool:
        """The functions that they call count too. `__init__` may fill its instance."""
        copies = spread(functions, lambda copy: self._callees_if_pure(copy) or [])
        return all(self._callees_if_pure(copy) is not None for copy in copies)

    def is_pure(self, function: Copy) -> bool:
        """For a call by its name, which gives `__init__` no new instance."""
        return not _is_initializer(function) and self.only_read([function])

    @cached_property
    def has_pure_methods(self) -> bool:
        """Whether every `__eq__`, `__hash__`, `__lt__` and the like only reads."""
        instances = self._program.instances
        return self.only_read(m for n in instances for m in _methods_called_back(n))

    @cached_property
    def has_pure_factories(self) -> bool:
        """The same for the factory of every defaultdict."""
        calls = self._program.index.calls_of("collections.defaultdict")
        copies = self._program.copies
        return self.only_read(f for c in copies for n in calls for f in c.callees(n))

    def _callees_if_pure(self, copy: Copy) -> list[Copy] | None:
        if copy not in self._callees:
            nodes = list(own_nodes(copy))
            callees = [each for node in nodes for each in copy.callees(node)]
            for node in (each for each in nodes if isinstance(each, ast.expr)):
                callees += _methods_called_back(copy.type_of(node))
            changes = self._is_cached(copy) or any(_may_change(copy, n) for n in nodes)
            self._callees[copy] = None if changes else callees
        return self._callees[copy]

    def _is_cached(self, copy: Copy) -> bool:
        """The order of the calls decides how deep a cached recursion goes."""
        return self._classes.decorator(copy.node, *CACHES) is not None


def changes_when_read(type_: Type) -> bool:
    """An iterator moves on, a defaultdict gets a key, and a file moves its position."""
    kinds = map(kind_of, types_within(type_))
    return any(k in ("iterator", "defaultdict", "StringIO", "BytesIO") for k in kinds)


def _methods_called_back(type_: Type) -> list[Copy]:
    return [
        copy
        for instance in instances_reached(type_)
        for name, copy in instance.special_methods.items()
        if name.strip("_") in _CALLED_BACK
    ]


def _may_change(copy: Copy, node: ast.AST) -> bool:
    match node:
        case ast.Attribute(ast.Name(owner), ctx=ast.Store()) if _is_initializer(copy):
            assert isinstance(copy.node, ast.FunctionDef)
            variable = copy.variable(copy.node.args.args[0])
            return owner != variable.symbol.name or len(variable.symbol.writes) > 1
        case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
            return True
        case ast.Attribute(attr="__init__"):
            return True
        case ast.Name(ctx=ast.Load()) | ast.Attribute() | ast.Subscript():
            type_ = copy.type_of(node)
            return any(map(_is_stream, types_within(type_))) or changes_when_read(type_)
        case ast.Call(function, arguments, keywords):
            callbacks = [
                type_
                for each in (*arguments, *(keyword.value for keyword in keywords))
                for type_ in types_within(copy.type_of(each))
                if isinstance(type_, Standard | Method)
            ]
            return not all(map(_reads, [*members(copy.type_of(function)), *callbacks]))
        case ast.AugAssign(target):
            types = members(copy.type_before(target))
            return not all(each in _IMMUTABLE for each in types)
    return isinstance(node, _NEVER_PURE)


def _is_stream(type_: Type) -> bool:
    return isinstance(type_, Standard) and type_.name.startswith("sys.std")


def _reads(callee: Type) -> bool:
    """What the program's own functions do shows among the callees."""
    match callee:
        case Standard(name):
            return name in _READING_FUNCTIONS or name.startswith("math.")
        case Method(receiver, str(name)):
            return receiver in _IMMUTABLE or name in _READING_METHODS
    return isinstance(callee, Function | Method | Class)


def _is_initializer(copy: Copy) -> bool:
    return isinstance(copy.node, ast.FunctionDef) and copy.node.name == "__init__"
