"""Removes the calls of `ojlib`'s `debug`, or tells each where it was written."""

import ast
import os
from collections.abc import Iterator

from ojpack.bundler.analysis.meanings import Meanings
from ojpack.bundler.analysis.module import Module, Program
from ojpack.bundler.load.simplify.try_imports import unwrap_sure_imports
from ojpack.bundler.load.statement_edits import remove
from ojpack.bundler.options import Notice
from ojpack.bundler.syntax.mapped_text import Edit

_HOME = "ojlib.debug"
_DEBUG = f"{_HOME}:debug"
_WHY = {
    True: "since that name may also hold something else; bind it by the import alone",
    False: "since only direct calls of `debug` can be removed",
}


def rewrite_debug_calls(program: Program, keep: bool) -> tuple[Program, list[Notice]]:
    """The notices tell of the uses that have to stay."""
    if _HOME not in program.modules:
        return program, []
    program = unwrap_sure_imports(program, only=_HOME)
    meanings, modules, notices = Meanings(program), [], []
    for module in program.modules.values():
        calls = []
        for node in module.nodes(ast.Name, ast.Attribute):
            found = meanings.of(module, node) if module.name != _HOME else set()
            if _DEBUG not in found:
                continue
            parent = module.scopes.parents[node]
            is_called = isinstance(parent, ast.Call) and parent.func is node
            if isinstance(parent, ast.Call) and is_called and found == {_DEBUG}:
                calls.append(parent)
            elif not (keep or _makes_alias(module, parent)):
                text = f"{module.quote(node)} stays in the bundle, {_WHY[is_called]}"
                notices.append(Notice("warning", text, *module.place(node)))
        modules.append(module.edited(_edits(module, calls, keep)))
    return program.with_modules(modules), notices


def _makes_alias(module: Module, node: ast.AST) -> bool:
    """As `show = debug` does, whose uses are then found too."""
    match node:
        case ast.Assign([ast.Name() as target]):
            return module.scopes.names[target].scope.kind != "class"
    return False


def _edits(module: Module, calls: list[ast.Call], keep: bool) -> Iterator[Edit]:
    if keep:
        yield from (_with_site(module, call) for call in calls)
        return
    statements = []
    for call in calls:
        parent = module.scopes.parents[call]
        if isinstance(parent, ast.Expr):
            statements.append(parent)
        else:
            yield module.positions.replace(call, "None")
    yield from remove(module, statements)


def _with_site(module: Module, call: ast.Call) -> Edit:
    positions = module.positions
    path, line = module.place(call)
    texts = tuple(" ".join(positions.source(a).split()) for a in call.args)
    site = f"_site={(os.path.basename(path or ''), line, texts)!r}"
    start, end = positions.end(call.func), positions.end(call)
    arguments = [f"({positions.source(a)})" for a in call.args]
    arguments = [a[1:-1] if a.startswith("(*") else a for a in arguments]
    arguments += [positions.source(keyword) for keyword in call.keywords]
    closers = module.source.text[start:end].partition("(")[0]
    return Edit(start, end, f"{closers}({', '.join([*arguments, site])})")
