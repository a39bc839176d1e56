"""What a class of the program's is: its bases, its fields, and its special methods."""

import ast
from collections.abc import Iterable
from typing import NamedTuple

from ojpack.analysis.names.index import Index
from ojpack.analysis.values.typed_program import Copy, TypedProgram
from ojpack.analysis.values.types import Instance, Type

_EMPTY_BASES = ("builtins.object", "typing.Generic", "typing.Protocol", "abc.ABC")
# A class with this method replaces a standard class, and lacks some of its attributes.
STAND_IN_MARK = "_is_stand_in"
# A class with this method replaces a subclass of `collections.abc.Set`.
SET_MARK = "_make_set_of"


class Field(NamedTuple):
    name: str
    default: ast.expr | None = None
    factory: ast.expr | None = None
    is_compared: bool = True
    is_shown: bool = True
    is_argument: bool = True


class Record(NamedTuple):
    """A dataclass or a named tuple, whose methods Python writes."""

    fields: list[Field]
    is_tuple: bool = False
    has_equality: bool = True
    is_ordered: bool = False
    is_hashable: bool = False
    is_read_only: bool = False


class Classes:
    def __init__(self, program: TypedProgram) -> None:
        self._program = program
        self._index = program.index

    def own_bases(self, definition: ast.AST) -> list[ast.ClassDef]:
        """The class itself first."""
        bases = self._program.mro(definition)
        return [base for base in bases if isinstance(base, ast.ClassDef)]

    def standard_bases(self, definition: ast.AST) -> list[str]:
        """Without those that add no behaviour."""
        bases = self._program.mro(definition)
        return [b for b in bases if isinstance(b, str) and b not in _EMPTY_BASES]

    def defines(self, definition: ast.AST, name: str) -> bool:
        return self._program.class_attribute(definition, name) is not None

    def names_in(self, definition: ast.AST) -> set[str]:
        scopes = self._index.scopes.opened_by
        return {n for base in self.own_bases(definition) for n in scopes[base].locals}

    def decorator(self, node: ast.AST, *names: str) -> ast.expr | None:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            for each in node.decorator_list:
                function = each.func if isinstance(each, ast.Call) else each
                if self._index.qualified(function) in names:
                    return each
        return None

    def record(self, instance: Instance) -> Record | None:
        definition = instance.definition
        bases = self.own_bases(definition)
        is_named_tuple = not isinstance(definition, ast.ClassDef) or any(
            "tuple" in base.lower() for base in self.standard_bases(definition)
        )
        if is_named_tuple:
            fields = _fields(self._index, bases) or list(
                map(Field, instance.attributes)
            )
            return Record(fields, True, True, True, True, True)
        marked = {base: self.decorator(base, "dataclasses.dataclass") for base in bases}
        decorators = [each for each in marked.values() if each]
        if not decorators:
            return None
        options = _options(decorators[0])
        return Record(
            _fields(self._index, (base for base in bases if marked[base])),
            has_equality=options.get("eq", True),
            is_ordered=options.get("order", False),
            is_hashable=any(map(options.get, ("frozen", "unsafe_hash"))),
            is_read_only=options.get("frozen", False),
        )

    def is_named_tuple(self, type_: Type) -> bool:
        record = self.record(type_) if isinstance(type_, Instance) else None
        return record is not None and record.is_tuple

    def derives_order(self, instance: Instance, method: str) -> bool:
        """Whether `total_ordering` writes this method."""
        bases = self.own_bases(instance.definition)
        is_total = any(self.decorator(n, "functools.total_ordering") for n in bases)
        return is_total and not self.defines(instance.definition, method)

    def is_read_only(self, instance: Instance) -> bool:
        record = self.record(instance)
        return record is not None and record.is_read_only

    def unsure_attributes(self, instance: Instance) -> set[str]:
        """Those that a read may find with no value, where Python raises an error."""
        record = self.record(instance)
        fields = record.fields if record else []
        ready = {each.name for each in fields if each.is_argument or each.default}
        ready |= set(instance.attributes) & self.names_in(instance.definition)
        unsure: set[str] = set()
        for copy in self._program.copies:
            if isinstance(node := copy.node, ast.FunctionDef):
                if node.name in ("__init__", "__post_init__") and node.args.args:
                    if self._is_first_initializer(copy, node, instance):
                        walk = _Initialization(self._index, instance, unsure)
                        unsure |= set(instance.attributes) - walk.function(copy, ready)
                        break
        else:
            unsure = set(instance.attributes) - ready
        return unsure

    def _is_first_initializer(
        self, copy: Copy, node: ast.FunctionDef, instance: Instance
    ) -> bool:
        found = self._program.class_attribute(instance.definition, node.name)
        is_chosen = found is not None and found.symbol is self._index.defined[node]
        return is_chosen and copy.variable(node.args.args[0]).type is instance


class _Initialization:
    """Follows `__init__` and the methods that it calls, noting what `self` has.

    It reads every branch, reached or not, so its result holds for each copy.
    """

    def __init__(self, index: Index, instance: Instance, unsure: set[str]) -> None:
        self._index = index
        self._instance = instance
        self._unsure = unsure
        self._running: set[Copy] = set()

    def function(self, copy: Copy, ready: set[str]) -> set[str]:
        if copy in self._running or not isinstance(copy.node, ast.FunctionDef):
            return ready
        self._running.add(copy)
        exits: list[set[str]] = []
        exits.append(self._block(copy, copy.node.body, ready, exits))
        self._running.remove(copy)
        return set.intersection(*exits)

    def _block(
        self, copy: Copy, block: list[ast.stmt], ready: set[str], exits: list[set[str]]
    ) -> set[str]:
        everything = set(self._instance.attributes)
        for statement in block:
            match statement:
                case ast.If(test, body, orelse):
                    ready = self._visit(copy, test, ready)
                    then = self._block(copy, body, ready, exits)
                    ready = then & self._block(copy, orelse, ready, exits)
                case ast.Assign(targets, value):
                    for part in (value, *targets):
                        ready = self._visit(copy, part, ready)
                case ast.AnnAssign(target, _, value) if value:
                    ready = self._visit(copy, target, self._visit(copy, value, ready))
                case ast.Expr(value):
                    ready = self._visit(copy, value, ready)
                case ast.Raise():
                    return everything
                case _:
                    self._visit(copy, statement, ready)
                    if any(isinstance(n, ast.Return) for n in ast.walk(statement)):
                        exits.append(ready)
        return ready

    def _visit(self, copy: Copy, node: ast.AST, ready: set[str]) -> set[str]:
        match node:
            case ast.Call(ast.Attribute(owner, name)) if self._is_self(copy, owner):
                for argument in (*node.args, *node.keywords):
                    self._visit(copy, argument, ready)
                if name in self._instance.attributes:
                    self._unsure |= {name} - ready
                elif callees := copy.callees(node):
                    return set.intersection(*(self.function(c, ready) for c in callees))
                else:
                    self._unsure |= set(self._instance.attributes) - ready
            case ast.Attribute(owner, name, context) if self._is_self(copy, owner):
                name = self._index.scopes.opened_by[copy.node].mangle(name)
                is_update = isinstance(self._index.parents[node], ast.AugAssign)
                if name not in self._instance.attributes:  # a property or bound method
                    self._unsure |= set(self._instance.attributes) - ready
                elif isinstance(context, ast.Store) and not is_update:
                    return ready | {name}
                else:
                    self._unsure |= {name} - ready
            case ast.Name() if self._is_self(copy, node):
                self._unsure |= set(self._instance.attributes) - ready
            case ast.Tuple(items):
                for item in items:
                    ready = self._visit(copy, item, ready)
            case _:
                inner = ready
                for child in ast.iter_child_nodes(node):
                    self._visit(copy, child, inner)
        return ready

    def _is_self(self, copy: Copy, node: ast.expr) -> bool:
        assert isinstance(copy.node, ast.FunctionDef)
        if isinstance(node, ast.Call):
            return self._index.is_builtin(node.func, "super")
        names = [each.arg for each in copy.node.args.args[:1]]
        return isinstance(node, ast.Name) and node.id in names


def _fields(index: Index, bases: Iterable[ast.ClassDef]) -> list[Field]:
    found: dict[str, Field] = {}
    for base in reversed(list(bases)):
        for statement in base.body:
            match statement:
                case ast.AnnAssign(_, annotation) if "ClassVar" in ast.dump(annotation):
                    pass
                case ast.AnnAssign(ast.Name(name), _, ast.Call(function) as call) if (
                    index.qualified(function) == "dataclasses.field"
                ):
                    given = {each.arg: each.value for each in call.keywords}
                    options = _options(call)
                    flags = (options.get(k, True) for k in ("compare", "repr", "init"))
                    default, factory = given.get("default"), given.get(
                        "default_factory"
                    )
                    found[name] = Field(name, default, factory, *flags)
                case ast.AnnAssign(ast.Name(name), _, default):
                    found[name] = Field(name, default)
    return list(found.values())


def _options(call: ast.expr) -> dict[str | None, bool]:
    keywords = call.keywords if isinstance(call, ast.Call) else []
    return {
        each.arg: bool(each.value.value)
        for each in keywords
        if isinstance(each.value, ast.Constant)
    }
