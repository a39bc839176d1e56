"""Statements that add folders to `sys.path` or to a package's `__path__`.

The bundler searches those folders itself, so the statements go.
"""

import ast
import os
from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import NamedTuple

from ojpack.bundler.analysis.module import Module
from ojpack.bundler.load.statement_edits import remove

_SYS_PATH, _PACKAGE_PATH = "sys.path", "builtins.__path__"
_FUNCTIONS: dict[str, Callable[..., str]] = {
    "os.path.join": os.path.join,
    "os.path.dirname": os.path.dirname,
    "os.path.normpath": os.path.normpath,
    "os.path.expanduser": os.path.expanduser,
    "os.fspath": str,
    "builtins.str": str,
    "pathlib.Path": lambda *parts: str(PurePath(*parts)),
    "pathlib.PurePath": lambda *parts: str(PurePath(*parts)),
}
_CONSTANTS = {
    "os.pardir": "..",
    "os.path.pardir": "..",
    "os.curdir": ".",
    "os.sep": "/",
}


class PathEdit(NamedTuple):
    folder: str
    of_package: bool
    at_front: bool


class _Unknown(Exception):
    """The value depends on running the program."""


def take_path_edits(module: Module, home: str) -> tuple[Module, list[PathEdit]]:
    """The module without its path edits, and those. `home` is the solution's folder."""
    text = module.source.text
    if "__path__" not in text and not ("sys" in text and "path" in text):
        return module, []
    reader = _Reader(module, home)
    edits: list[PathEdit] = []
    removed = []
    pending = list(reversed(module.tree.body))
    while pending:
        statement = pending.pop()
        try:
            edits += list(reader.edits(statement))
            removed.append(statement)
        except _Unknown:
            if isinstance(statement, (ast.If, ast.Try, ast.FunctionDef)):
                pending += reversed(statement.body)
    return module.edited(remove(module, _with_feeders(module, removed))), edits


def _with_feeders(module: Module, removed: list[ast.stmt]) -> list[ast.stmt]:
    """Add the solution's `ROOT = Path(__file__).parents[2]`, which a judge may fail."""
    if not module.is_solution:
        return removed
    inside = {node for statement in removed for node in ast.walk(statement)}
    reads = [o for o in module.scopes.occurrences if o.is_global and o.action == "read"]
    unread = {o.name for o in reads if o.node in inside}
    unread -= {o.name for o in reads if o.node not in inside}
    feeders = [
        binding.statement
        for name in sorted(unread)
        for binding in module.global_bindings(name)
        if isinstance(binding.statement, ast.Assign) and binding.statement not in inside
    ]
    return _with_feeders(module, removed + feeders) if feeders else removed


class _Reader:
    def __init__(self, module: Module, home: str) -> None:
        self.module = module
        self.home = home
        self.loop_values: dict[str, str] = {}

    def edits(self, statement: ast.stmt) -> Iterator[PathEdit]:
        """What a statement adds, if that is all that it does."""
        match statement:
            case ast.Expr(
                ast.Call(ast.Attribute(owner, "insert"), [ast.Constant(), new])
            ):
                yield self.edit(owner, self.text(new), at_front=True)
            case ast.Expr(ast.Call(ast.Attribute(owner, "append"), [new])):
                yield self.edit(owner, self.text(new))
            case ast.Expr(ast.Call(ast.Attribute(owner, "extend"), [new])):
                yield from (self.edit(owner, text) for text in self.texts(new))
            case ast.AugAssign(ast.Attribute() as owner, ast.Add(), new):
                yield from (self.edit(owner, text) for text in self.texts(new))
            case ast.Assign(
                [ast.Subscript(owner, ast.Slice(_, ast.Constant(0)))], new
            ) | ast.Assign(
                [owner], ast.BinOp(new, ast.Add(), ast.Attribute(_, "path"))
            ):
                yield from (self.edit(owner, t, True) for t in self.texts(new)[::-1])
            case ast.If(ast.Compare(_, [ast.NotIn()], [owner]), body, []):
                self.edit(owner, "")
                for inner in body:
                    yield from self.edits(inner)
            case ast.For(ast.Name(name), values, body, []) if self.texts(values):
                for text in self.texts(values):
                    self.loop_values[name] = text
                    for inner in body:
                        yield from self.edits(inner)
            case _:
                raise _Unknown

    def edit(self, owner: ast.expr, folder: str, at_front: bool = False) -> PathEdit:
        changed = self.module.qualified(owner)
        if changed != _SYS_PATH and not (
            changed == _PACKAGE_PATH and self.module.is_package
        ):
            raise _Unknown
        return PathEdit(folder, changed == _PACKAGE_PATH, at_front)

    def texts(self, node: ast.expr) -> list[str]:
        if not isinstance(node, (ast.List, ast.Tuple)):
            raise _Unknown
        return [self.text(element) for element in node.elts]

    def absolute(self, path: str) -> str:
        return os.path.normpath(os.path.join(self.home, path))

    def text(self, node: ast.expr, depth: int = 0) -> str:
        def inner(child: ast.expr) -> str:
            return self.text(child, depth + 1)

        if depth > 40:  # such as a name that is defined by itself
            raise _Unknown
        if (known := self.module.qualified(node)) in _CONSTANTS:
            return _CONSTANTS[known]
        match node:
            case ast.Constant(str(text)):
                return text
            case ast.Name("__file__"):
                return self.module.location.path or ""
            case ast.Name(name) if name in self.loop_values:
                return self.loop_values[name]
            case ast.Name(name):
                match [o.statement for o in self.module.global_bindings(name)]:
                    case [ast.Assign([ast.Name()], bound) | ast.AnnAssign(value=bound)]:
                        return inner(bound or node)
            case ast.BinOp(left, ast.Add(), right):
                return inner(left) + inner(right)
            case ast.BinOp(left, ast.Div(), right):
                return os.path.join(inner(left), inner(right))
            case ast.JoinedStr(values):
                return "".join(map(inner, values))
            case ast.FormattedValue(value, -1, None):
                return inner(value)
            case ast.Attribute(value, "parent"):
                return str(PurePath(inner(value)).parent)
            case ast.Subscript(ast.Attribute(value, "parents"), ast.Constant(int(up))):
                return self.absolute(
                    os.path.join(inner(value), *[".."] * min(up + 1, 99))
                )
            case ast.Subscript(value, ast.Constant(0)):
                if self.module.qualified(value) == _SYS_PATH:
                    return self.home
            case ast.Call(function, arguments, []):
                return self.call(function, [inner(a) for a in arguments], inner)
        raise _Unknown

    def call(
        self, function: ast.expr, texts: list[str], inner: Callable[[ast.expr], str]
    ) -> str:
        name = self.module.qualified(function)
        if name in (
            "os.path.abspath",
            "os.path.realpath",
            "os.getcwd",
            "pathlib.Path.cwd",
        ):
            return self.absolute("".join(texts))
        if name in _FUNCTIONS and (len(texts) == 1 or "Path" in name or "join" in name):
            return _FUNCTIONS[name](*texts or [""])
        match function, texts:
            case ast.Attribute(value, "resolve" | "absolute"), []:
                return self.absolute(inner(value))
            case ast.Attribute(value, "joinpath" | "as_posix"), _:
                return os.path.join(inner(value), *texts)
            case ast.Attribute(value, "with_name"), [new]:
                return os.path.join(os.path.dirname(inner(value)), new)
        raise _Unknown
