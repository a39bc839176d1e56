"""A parsed module, and the program that a solution and its modules make."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, TypeVar

from ojpack.bundler.analysis.scopes import Occurrence, Scope, Scopes, analyse_scopes
from ojpack.bundler.syntax.mapped_text import Edit, MappedText, Positions
from ojpack.bundler.syntax.parsing import parse
from ojpack.errors import OjpackError

MAIN = "__main__"
Node = TypeVar("Node", bound=ast.AST)


class Library(NamedTuple):
    name: str
    version: str
    licence: str
    copyright: tuple[str, ...]


class Unavailable(NamedTuple):
    """Why an import is neither inlined nor on the judge."""

    cause: str
    remedy: str
    # False if a file is there, and can't be inlined.
    is_missing: bool = True


class Location(NamedTuple):
    name: str
    # None for a namespace package.
    path: str | None
    # Where a package's submodules are; None for a plain module.
    folders: tuple[str, ...] | None = None
    # The site-packages or other folder that its top-level package is in.
    root: str | None = None


class Module:
    def __init__(self, location: Location, source: MappedText) -> None:
        self.location = location
        self.name = location.name
        self.source = source
        self.positions = Positions(source.text)
        self.tree = parse(source, self.positions)

    @property
    def is_solution(self) -> bool:
        return self.name == MAIN

    @property
    def is_package(self) -> bool:
        return self.location.folders is not None

    @property
    def top(self) -> str:
        return self.name.partition(".")[0]

    @property
    def package(self) -> str:
        return self.name if self.is_package else self.name.rpartition(".")[0]

    @property
    def label(self) -> str:
        """A file name for it that is the same on every machine."""
        return self.name.replace(".", "/") + "/__init__" * self.is_package + ".py"

    @cached_property
    def scopes(self) -> Scopes:
        return analyse_scopes(self.tree)

    @cached_property
    def bindings(self) -> Mapping[tuple[Scope, str], list[Occurrence]]:
        """The places that bind or delete each variable, by its scope and name."""
        found: dict[tuple[Scope, str], list[Occurrence]] = {}
        for occurrence in self.scopes.occurrences:
            if occurrence.action in ("bind", "update", "delete"):
                key = occurrence.owner, occurrence.name
                found.setdefault(key, []).append(occurrence)
        return found

    def global_bindings(self, name: str) -> list[Occurrence]:
        return self.bindings.get((self.scopes.module, name), [])

    @cached_property
    def _nodes_by_type(self) -> Mapping[type, list[ast.AST]]:
        found: dict[type, list[ast.AST]] = {}
        for node in self.scopes.parents:
            found.setdefault(type(node), []).append(node)
        return found

    def nodes(self, *types: type[Node]) -> Iterator[Node]:
        for kind in types:
            yield from self._nodes_by_type.get(kind, ())  # type: ignore[misc]

    def words(self) -> set[str]:
        """Its names, attributes and imported names, and strings like `__doc__`."""
        return words_in(self.scopes.parents)

    def ancestors(self, node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
        """Each node around `node`, innermost first, with its child on the way."""
        parents = self.scopes.parents
        while node in parents:
            yield parents[node], node
            node = parents[node]

    def qualified(self, node: ast.AST) -> str | None:
        """The dotted name that an expression stands for, by this module's imports.

        With `import os.path as p`, `p.join` is `os.path.join`. A global that the
        module doesn't bind is `builtins.NAME`.
        """
        if isinstance(node, ast.Attribute):
            base = self.qualified(node.value)
            return base and f"{base}.{node.attr}"
        occurrence = self.scopes.names.get(node)
        if occurrence is None:
            return None
        bindings = self.bindings.get((occurrence.owner, occurrence.name))
        if bindings is None:
            return f"builtins.{occurrence.name}"
        names = {_imported_name(binding) for binding in bindings}
        return names.pop() if len(names) == 1 else None

    def edited(self, edits: Iterable[Edit]) -> "Module":
        edits = list(edits)
        return Module(self.location, self.source.edited(edits)) if edits else self

    def lines(self, first: int, last: int) -> MappedText:
        """Its lines from `first` to `last`, counted from 1."""
        text = "\n".join(self.positions.lines[first - 1 : last])
        return MappedText(text, self.source.origins[first - 1 : last] or (None,))

    def place(self, node: ast.AST) -> tuple[str | None, int | None]:
        """The user's file and line for a node."""
        origin = self.source.origins[getattr(node, "lineno", 1) - 1]
        return origin or (self.location.path, None)

    def error(self, node: ast.AST, cause: str, remedy: str) -> OjpackError:
        return OjpackError(cause, remedy, *self.place(node))

    def quote(self, node: ast.AST) -> str:
        """A node's source in backticks, cut short, for a message."""
        text = self.positions.source(node).partition("\n")[0]  # type: ignore[arg-type]
        return f"`{text if len(text) <= 60 else text[:57] + '...'}`"


def words_in(nodes: Iterable[ast.AST]) -> set[str]:
    words = set()
    for node in nodes:
        match node:
            case ast.Name(word) | ast.Attribute(_, word) | ast.ImportFrom(str(word)):
                words.add(word)
            case ast.alias(word):
                words.update(word.split("."))
            case ast.Constant(str(word)) if word.startswith("__"):
                words.add(word)
    return words


def _imported_name(binding: Occurrence) -> str | None:
    alias, statement = binding.node, binding.statement
    if not isinstance(alias, ast.alias):
        return None
    if isinstance(statement, ast.ImportFrom):
        return f"{'.' * statement.level}{statement.module or ''}.{alias.name}"
    return alias.name if alias.asname else alias.name.partition(".")[0]


class Program(NamedTuple):
    # In the order that they were found, the solution first.
    modules: Mapping[str, Module]
    unavailable: Mapping[str, Unavailable]

    @property
    def solution(self) -> Module:
        return self.modules[MAIN]

    def with_modules(self, modules: Iterable[Module]) -> "Program":
        return self._replace(modules={module.name: module for module in modules})
