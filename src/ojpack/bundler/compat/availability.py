"""Warnings about the standard modules and calls that a judge lacks."""

import ast
from collections.abc import Iterator
from typing import Any, NamedTuple

from ojpack.bundler.analysis.scopes import Occurrence, Scope, Scopes, analyse_scopes
from ojpack.bundler.analysis.standard_library import star_names, table_row
from ojpack.bundler.compat.guards import Guards
from ojpack.bundler.options import Notice
from ojpack.bundler.syntax.mapped_text import MappedText
from ojpack.workspace.profiles import JudgeProfile


class _Fact(NamedTuple):
    """The minor versions that added and removed something, and who never had it."""

    added: int | None = None
    removed: int | None = None
    missing_on: str | None = None


_Use = tuple[Any, str, _Fact]
_GENERICS = {"list", "dict", "set", "frozenset", "tuple", "type", "collections.deque"}
_GENERICS |= {f"collections.{n}" for n in ("defaultdict", "Counter", "OrderedDict")}
_TYPES = _GENERICS | {"int", "float", "str", "bytes", "bool", "complex"}


def availability_warnings(
    program: MappedText, tree: ast.Module, profile: JudgeProfile
) -> list[Notice]:
    """One warning for each file's first unguarded use of each such thing."""
    if not (profile.python or profile.newest_python or profile.system):
        return []
    scopes = analyse_scopes(tree)
    lacking = [
        (node, label, complaint)
        for node, label, fact in _Uses(tree, scopes)
        if (complaint := _complaint(fact, profile))
    ]
    if not lacking:
        return []
    guards = Guards(scopes)
    notices: dict[tuple[str | None, str], Notice] = {}
    for node, label, complaint in sorted(lacking, key=lambda use: use[0].lineno):
        path, line = program.origins[node.lineno - 1] or (None, None)
        if (path, label) not in notices and not guards.protect(node):
            notices[path, label] = Notice("warning", f"{label} {complaint}", path, line)
    return list(notices.values())


def _complaint(fact: _Fact, profile: JudgeProfile) -> str | None:
    judge = profile.title
    oldest = profile.python or profile.newest_python
    newest = profile.newest_python or profile.python
    if fact.missing_on and fact.missing_on == profile.system:
        return f"doesn't exist on {fact.missing_on.title()}, which {judge} runs"
    if fact.added and oldest and (3, fact.added) > oldest:
        return f"needs Python 3.{fact.added}, but {judge} may run 3.{oldest[1]}"
    if fact.removed and newest and (3, fact.removed) <= newest:
        version = f"3.{fact.removed}"
        return f"was removed in Python {version}, and {judge} may run 3.{newest[1]}"
    return None


def _listed(node: ast.AST, key: str) -> Iterator[_Use]:
    if row := table_row("availability", key):
        added, removed, system = (None if word == "-" else word for word in row)
        fact = _Fact(int(added or 0), int(removed or 0), system)
        yield node, f"`{key.removeprefix('builtins.')}`", fact


class _Uses:
    """Every use of something that not all versions and systems have."""

    def __init__(self, tree: ast.Module, scopes: Scopes) -> None:
        self.scopes = scopes
        # What each variable holds: a dotted name, or None for anything else.
        self.meanings: dict[tuple[Scope, str], str | None] = {}
        for found in scopes.occurrences:
            if found.action == "bind":
                key, meaning = (found.owner, found.name), _imported(found)
                agrees = self.meanings.setdefault(key, meaning) == meaning
                self.meanings[key] = meaning if agrees else None
        imports = [n for n in scopes.parents if isinstance(n, ast.ImportFrom)]
        self.starred = [n.module or "" for n in imports if n.names[0].name == "*"]
        self.lazy_annotations = any(
            n.module == "__future__" and "annotations" in [a.name for a in n.names]
            for n in imports
        )
        self.own_names = {name for _, name in self.meanings} | {
            node.attr
            for node in scopes.parents
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        }

    def __iter__(self) -> Iterator[_Use]:
        for node in self.scopes.parents:
            for use in self.uses_in(node):
                if not self.is_unevaluated(node):
                    yield use

    def dotted(self, node: ast.AST) -> str | None:
        if isinstance(node, ast.Attribute):
            base = self.dotted(node.value)
            return base and f"{base}.{node.attr}"
        if not isinstance(node, ast.Name):
            return None
        found = self.scopes.names[node]
        if (found.owner, found.name) in self.meanings:
            return self.meanings[found.owner, found.name]
        modules = (m for m in self.starred[::-1] if node.id in (star_names(m) or ()))
        return f"{next(modules, 'builtins')}.{node.id}"

    def short_name(self, node: ast.AST) -> str:
        return (self.dotted(node) or "").removeprefix("builtins.")

    def uses_in(self, node: ast.AST) -> Iterator[_Use]:
        match node:
            case ast.alias(name=name):
                module = getattr(self.scopes.parents[node], "module", None)
                parts = (f"{module}.{name}" if module else name).split(".")
                for size in range(1, len(parts) + 1):
                    yield from _listed(node, ".".join(parts[:size]))
            case ast.Name(ctx=ast.Load()):
                found = self.scopes.names[node]
                if (found.owner, found.name) not in self.meanings:
                    yield from _listed(node, self.dotted(node) or "")
            case ast.Attribute(ctx=ast.Load(), attr=name):
                uses = list(_listed(node, self.dotted(node) or "?"))
                if not uses and name not in self.own_names:
                    uses += _listed(node, f".{name}()")
                yield from uses
            case ast.Call():
                yield from self.call_shapes(node)
            case ast.Subscript(value) if self.short_name(value) in _GENERICS:
                yield node, f"`{self.short_name(value)}[...]`", _Fact(9)
            case ast.BinOp(left, ast.BitOr(), right):
                sides = [
                    s.value if isinstance(s, ast.Subscript) else s
                    for s in (left, right)
                ]
                if any(self.short_name(side) in _TYPES for side in sides):
                    yield node, "`|` between types", _Fact(10)
                elif {type(left), type(right)} & {ast.Dict, ast.DictComp}:
                    yield node, "`|` between dictionaries", _Fact(9)

    def call_shapes(self, call: ast.Call) -> Iterator[_Use]:
        """Arguments that a function takes only in some versions."""
        for keyword in call.keywords:
            yield from _listed(call, f"{self.dotted(call.func)}({keyword.arg}=)")
        name, count = self.short_name(call.func), len(call.args) + len(call.keywords)
        spreads = any(isinstance(argument, ast.Starred) for argument in call.args)
        method = getattr(call.func, "attr", None)
        if name == "math.gcd" and (spreads or count != 2):
            yield call, "`math.gcd` of other than two numbers", _Fact(9)
        elif name == "math.hypot" and not spreads and count != 2:
            yield call, "`math.hypot` of other than two numbers", _Fact(8)
        elif (
            name == "pow" and len(call.args) == 3 and ast.unparse(call.args[1]) == "-1"
        ):
            yield call, "`pow(x, -1, m)`", _Fact(8)
        elif name == "random.shuffle" and count == 2:
            yield call, "the second argument of `random.shuffle`", _Fact(removed=11)
        elif method in ("to_bytes", "from_bytes") and method not in self.own_names:
            has_order = any(k.arg in ("byteorder", None) for k in call.keywords)
            if len(call.args) < 2 and not has_order and not spreads:
                yield call, f"`{method}` without a byte order", _Fact(11)

    def is_unevaluated(self, node: ast.AST) -> bool:
        """Whether it stands in an annotation that never runs."""
        parents = self.scopes.parents
        while not isinstance(node, ast.stmt):
            parent = parents[node]
            if node in (
                getattr(parent, key, None) for key in ("annotation", "returns")
            ):
                target = getattr(parent, "target", None)
                found = self.scopes.names.get(target)
                return self.lazy_annotations or bool(
                    found and found.scope.kind == "function"
                )
            node = parent
        return False


def _imported(found: Occurrence) -> str | None:
    if not isinstance(found.node, ast.alias):
        return None
    if isinstance(found.statement, ast.ImportFrom):
        return f"{found.statement.module}.{found.node.name}"
    return found.node.name if found.node.asname else found.name
