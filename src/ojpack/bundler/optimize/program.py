"""A program's text with the facts that every pass asks about."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from ojpack.bundler.analysis.scopes import Occurrence, Scope, analyse_scopes
from ojpack.bundler.analysis.standard_library import BUILTIN_NAMES, star_names
from ojpack.bundler.optimize.bound_names import surely_bound_reads
from ojpack.bundler.syntax.mapped_text import Edit, MappedText, Positions

Variable = tuple[Scope, str]
LOOPS = (ast.For, ast.AsyncFor, ast.While)
_KEPT_AS_WRITTEN = ("JoinedStr", "TemplateStr", "TypeAlias", "Set")


class Skipped(Exception):
    """A pass leaves the program as it is."""

    def __init__(self, reason: str, node: Any = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.line: int | None = getattr(node, "lineno", None)


class Applied(NamedTuple):
    program: "Program"
    summary: str


class Program:
    def __init__(self, source: MappedText, solution: str, may_drop_flush: bool) -> None:
        self.source = source
        self.solution = solution
        self.may_drop_flush = may_drop_flush
        self.text = source.text
        self.tree = ast.parse(source.text)
        self.positions = Positions(source.text)
        self.scopes = analyse_scopes(self.tree)
        self.parents: dict[Any, Any] = self.scopes.parents
        self.uses: dict[Variable, list[Occurrence]] = defaultdict(list)
        self.writes: dict[Variable, list[Occurrence]] = defaultdict(list)
        for found in self.scopes.occurrences:
            self.uses[found.owner, found.name].append(found)
            if found.action not in ("read", "declare"):
                self.writes[found.owner, found.name].append(found)
        self._by_type: dict[type, list[Any]] = defaultdict(list)
        for node in self.parents:
            self._by_type[type(node)].append(node)

    def with_source(self, source: MappedText) -> "Program":
        return Program(source, self.solution, self.may_drop_flush)

    def edited(self, edits: Iterable[Edit]) -> "Program":
        return self.with_source(self.source.edited(edits))

    def replace(self, node: Any, text: str) -> Edit:
        """Keeps `text` apart from a keyword that touches `node`, as in `return-x`."""
        start, end = self.positions.start(node), self.positions.end(node)
        left = " " if self.text[start - 1 : start].isalnum() else ""
        right = " " if self.text[end : end + 1].isalnum() else ""
        return Edit(start, end, left + text + right)

    def nodes(self, *types: type) -> list[Any]:
        return [node for kind in types for node in self._by_type[kind]]

    def ancestors(self, node: ast.AST) -> Iterator[tuple[Any, Any]]:
        """(parent, its child on the way) from `node` outwards."""
        while parent := self.parents.get(node):
            yield parent, node
            node = parent

    @cached_property
    def _starred(self) -> frozenset[str] | None:
        imports = [n for n in self.nodes(ast.ImportFrom) if n.names[0].name == "*"]
        each = [star_names(node.module or "") for node in imports]
        return None if None in each else frozenset().union(*filter(None, each))

    def may_be_starred(self, name: str) -> bool:
        return self._starred is None or name in self._starred

    def may_hide_builtin(self, name: str) -> bool:
        return bool(self.writes[self.scopes.module, name]) or self.may_be_starred(name)

    def is_builtin(self, node: ast.AST, *names: str) -> bool:
        """Whether `node` surely means one of these builtins."""
        if not isinstance(node, ast.Name) or node.id not in names:
            return False
        return self.scopes.names[node].is_global and not self.may_hide_builtin(node.id)

    def builtin_calls(self, *names: str) -> list[ast.Call]:
        calls = self.nodes(ast.Call)
        return [call for call in calls if self.is_builtin(call.func, *names)]

    def only_binding(self, found: Occurrence) -> Occurrence | None:
        """Where the variable gets its value, if nothing else can change it."""
        writes = self.writes[found.owner, found.name]
        if len(writes) != 1 or writes[0].scope is not found.owner:
            return None
        if found.is_global and found.name in (self._starred or ()):
            return None
        is_exposed = found.owner.kind == "class" or (
            found.is_global and self._has_star_import_after(writes[0].statement)
        )
        return None if is_exposed else writes[0]

    def _has_star_import_after(self, statement: ast.stmt) -> bool:
        return self._starred is None and any(
            node.names[0].name == "*" and node.lineno >= statement.lineno
            for node in self.nodes(ast.ImportFrom)
        )

    @cached_property
    def bound_reads(self) -> set[ast.AST]:
        """The Name nodes whose variable surely has a value when they are reached."""
        return surely_bound_reads(self.tree.body, self.scopes)

    def has_value(self, node: ast.Name) -> bool:
        is_standard = node.id in BUILTIN_NAMES and self.is_builtin(node, node.id)
        return is_standard or node in self.bound_reads

    def is_steady(self, node: ast.AST) -> bool:
        """Whether reading it can't fail, and no call can change what it gives."""
        if not isinstance(node, ast.Name):
            return is_literal(node)
        found = self.scopes.names[node]
        return self.has_value(node) and all(
            write.scope is found.owner for write in self.writes[found.owner, found.name]
        )

    def scope_node(self, node: ast.AST) -> ast.AST:
        """The function or class whose body holds `node`, or else the module."""
        for parent, child in self.ancestors(node):
            is_definition = (
                isinstance(parent, ast.stmt) and parent in self.scopes.opened_by
            )
            if is_definition and isinstance(child, ast.stmt):
                return parent  # type: ignore[no-any-return]
        return self.tree

    def is_top_level(self, node: ast.AST) -> bool:
        return self.scope_node(node) is self.tree

    def loop_depth(self, node: ast.AST) -> int:
        """The loops around `node` in its own function."""
        depth = 0
        for parent, child in self.ancestors(node):
            if parent in self.scopes.opened_by and not hasattr(parent, "generators"):
                break
            if isinstance(parent, LOOPS):
                is_once = (
                    child is getattr(parent, "iter", None) or child in parent.orelse
                )
                depth += not is_once
        return depth

    def may_repeat(self, name: ast.Name) -> bool:
        kinds = {scope.kind for scope in self.scopes.names[name].scope.chain()}
        return bool(kinds & {"function", "comprehension"}) or self.loop_depth(name) > 0

    def is_editable(self, node: ast.AST) -> bool:
        """The program may see the text of an annotation or of an f-string's field.

        A set of constants is built in another order, and old decorators are restricted.
        """
        return not any(
            type(parent).__name__ in _KEPT_AS_WRITTEN
            or child in getattr(parent, "decorator_list", ())
            or child is getattr(parent, "annotation", None)
            or child is getattr(parent, "returns", None)
            for parent, child in self.ancestors(node)
        )

    def has_comment_between_arguments(self, call: ast.Call) -> bool:
        positions = self.positions
        starts = [positions.start(call), *map(positions.end, call.args)]
        ends = [*map(positions.start, call.args), positions.end(call)]
        return any("#" in self.text[start:end] for start, end in zip(starts, ends))

    @cached_property
    def _taken(self) -> set[str]:
        names = {name for _, name in self.uses}
        return names | BUILTIN_NAMES | (self._starred or set())

    def new_name(self, wanted: str) -> str:
        """A name that the program doesn't use, and that later calls won't give."""
        wanted = re.sub(r"^_+(?=_)|_+$", "", wanted) or "value"
        numbered = (f"{wanted}{number}" for number in count(2))
        name = wanted
        while name in self._taken:
            name = next(numbered)
        self._taken.add(name)
        return name


def is_literal(node: ast.AST) -> bool:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return type(getattr(node.operand, "value", None)) in (int, float)
    return isinstance(node, ast.Constant)


def listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in dict.fromkeys(names))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
