"""What the functions of one translation share, and what they add to it."""

import ast
import re
from collections import defaultdict, deque
from collections.abc import Hashable
from dataclasses import dataclass

from ojpack.analysis.names.index import Index, Symbol
from ojpack.analysis.names.scopes import Scope, parameters
from ojpack.analysis.values.typed_program import Copy, TypedProgram, Variable
from ojpack.analysis.values.types import NEVER, NONE, Function, Instance, Type
from ojpack.cpp.code.lines import Line
from ojpack.cpp.code.names import Names, cpp_name, numbered
from ojpack.cpp.code.values import Value
from ojpack.cpp.layout.classes import Classes
from ojpack.cpp.layout.closures import Closures, function_around
from ojpack.cpp.layout.purity import Purity
from ojpack.cpp.layout.spelling import Spelling, UnknownType, name_of
from ojpack.cpp.layout.traits import Traits
from ojpack.cpp.layout.variables import Variables
from ojpack.cpp.refusal import Obstacle
from ojpack.syntax.tree import Tree

# The struct that holds a member: a class's, a frame's, or with None the program's.
Home = Instance | Copy | None


@dataclass(eq=False)
class Slot:
    """A C++ variable or field."""

    name: str
    type: Type
    # Whether it knows that it has no value yet.
    is_checked: bool = False
    symbol: Symbol | None = None


class Program:
    def __init__(self, tree: Tree, typed: TypedProgram, is_traced: bool) -> None:
        self.tree = tree
        self.typed = typed
        self.index: Index = typed.index
        self.is_traced = is_traced
        self.names = Names(_identifiers(self.index))
        self.closures = Closures(self.index)
        self.variables = Variables(typed, self.closures)
        self.classes = Classes(typed)
        self.traits = Traits(self.classes)
        self.spelling = Spelling(self.index, self.closures, self.names)
        # A loop over an instance catches the StopIteration of its `__next__`.
        steps = any("__next__" in each.special_methods for each in typed.instances)
        self.catches_errors = steps or bool(self.index.nodes(ast.Try))
        self.catches_stops = steps or any(
            self.index.caught(handler) & {"StopIteration", "RuntimeError"}
            for handler in self.index.nodes(ast.ExceptHandler)
        )
        self.purity = Purity(typed, self.classes)
        # Where each standard function is called, by the name of its row.
        self.standard_calls: dict[str, dict[ast.AST, None]] = defaultdict(dict)
        # Whether a function calls itself and never returns, of which `-Wall` warns.
        self.has_endless_recursion = False
        self.generators = {
            function_around(self._scope_of(node)).node
            for node in self.index.nodes(ast.Yield, ast.YieldFrom)
        }
        # The functions of each struct, with the line of Python that orders them.
        self.functions: dict[Home, list[tuple[int, list[Line]]]] = defaultdict(list)
        self.dispatchers: dict[Hashable, str] = {}
        self.creators: dict[tuple[Instance, Copy | None], str] = {}
        self.deeply_copied: set[Instance] = set()
        self.obstacles: list[Obstacle] = []
        # The places of unknown types, in case the analysis gives no cause for them.
        self.unexplained: list[Obstacle] = []
        # The definitions whose comments have been written, above their first copy.
        self.introduced: set[ast.AST] = set()
        # The named integers that C++ knows as it compiles, and their definitions.
        self.constants: dict[Symbol, Value] = {}
        self.constant_lines: list[Line] = []
        # The defaults of the functions that are made once.
        self.defaults: dict[tuple[Function, str], Value] = {}
        self.fields: dict[Home, list[Line]] = defaultdict(list)
        self.slots: dict[tuple[Home, Hashable], Slot] = {}
        # The functions that are called and not yet written.
        self.pending: deque[Copy] = deque()
        self._functions: dict[Copy, str] = {}
        self._members: dict[Home, set[str]] = defaultdict(set)
        self._class_names = {cpp_name(n.name) for n in self.index.nodes(ast.ClassDef)}
        self._unsure: dict[Instance, set[str]] = {}

    def note(self, obstacle: Obstacle | UnknownType, node: ast.AST) -> None:
        if isinstance(obstacle, Obstacle) and not re.search(
            r"\bunknown\b", obstacle.cause
        ):
            obstacle.node = obstacle.node or node
            self.obstacles.append(obstacle)
        else:
            cause = "ojpack can't tell the type of a value here"
            self.unexplained.append(Obstacle(cause, "Write it in a plainer way.", node))

    def _scope_of(self, node: ast.AST) -> Scope:
        opened = self.index.scopes.opened_by
        around = (opened.get(parent) for parent, _ in self.index.ancestors(node))
        return next(filter(None, around), self.index.scopes.module)

    def member_name(self, home: Home, python_name: str) -> str:
        if home is None:
            return self.names.given(python_name)
        name = cpp_name(python_name)
        if name in self._members[home] or self.is_type_name(name):
            name = self.names.invented(numbered(name, self.names.is_unused))
        self._members[home].add(name)
        return name

    def is_type_name(self, name: str) -> bool:
        """No variable or member may hide a type."""
        return name in self._class_names or name in self.names.protected

    def slot(
        self,
        home: Home,
        key: Hashable,
        name: str,
        type_: Type,
        is_checked: bool = False,
    ) -> Slot:
        """A global, or a field of a class or frame, declared when first asked for."""
        if (home, key) not in self.slots:
            spelled = self.declared_type(type_, is_checked)
            slot = Slot(self.member_name(home, name), type_, is_checked)
            self.slots[home, key] = slot
            prefix = "static inline " if home is None else ""
            self.fields[home].append(Line(f"{prefix}{spelled} {slot.name}{{}};"))
        return self.slots[home, key]

    def attribute(self, instance: Instance, name: str) -> Slot:
        is_checked = self.is_unsure(instance, name)
        return self.slot(instance, name, name, instance.attributes[name], is_checked)

    def is_unsure(self, instance: Instance, name: str) -> bool:
        if instance not in self._unsure:
            self._unsure[instance] = self.classes.unsure_attributes(instance)
        return name in self._unsure[instance]

    def declared_type(self, type_: Type, is_checked: bool) -> str:
        spelled = self.spelling.of(type_)
        return f"py::Unset<{spelled}>" if is_checked else spelled

    def home_of(self, copy: Copy) -> Home:
        node = copy.node
        if self.spelling.uses_frame(node, copy.parent):
            return copy.parent
        is_method = isinstance(self.index.parents.get(node), ast.ClassDef)
        if isinstance(node, ast.FunctionDef) and is_method and node.args.args:
            receiver = copy.variable(node.args.args[0]).type
            is_static = self.classes.decorator(node, "builtins.staticmethod")
            if isinstance(receiver, Instance) and not is_static:
                return receiver
        return None

    def function_name(self, copy: Copy) -> str:
        """Asking for it has the function written."""
        if copy not in self._functions:
            name = name_of(copy.node)
            match self.index.parents[copy.node]:
                case ast.Assign([ast.Name(assigned)]):
                    name = assigned
                case ast.ClassDef(owner) if self.home_of(copy) is None:
                    name = self.names.invented(f"{owner}_{cpp_name(name)}")
            self._functions[copy] = self.member_name(self.home_of(copy), name)
            self.pending.append(copy)
        return self._functions[copy]

    def is_passed(self, type_: Type) -> bool:
        """A parameter, result or attribute with one possible value is left out."""
        return type_ not in (NONE, NEVER) and not self.spelling.is_known(type_)

    def passed(self, copy: Copy) -> list[Variable]:
        assert not isinstance(copy.node, ast.Module)
        variables = map(copy.variable, parameters(copy.node))
        return [each for each in variables if self.is_passed(each.type)]

    def may_hide(self, home: Home) -> set[str]:
        """The user's names that members of this struct may have."""
        if isinstance(home, Instance):
            names = {*home.attributes, *self.classes.names_in(home.definition)}
        elif home is not None:
            inside = ast.walk(home.node)
            scopes = filter(None, map(self.index.scopes.opened_by.get, inside))
            names = {"lambda"}.union(*(scope.locals for scope in scopes))
        else:
            names = set()
        return set(map(cpp_name, names))


def _identifiers(index: Index) -> set[str]:
    attributes = {node.attr for node in index.nodes(ast.Attribute)}
    return {name for _, name in index.symbols} | attributes
