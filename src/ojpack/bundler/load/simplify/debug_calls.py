"""Removes the calls of `ojlib`'s `debug`, or tells each where it was written."""

import ast
import os
from collections.abc import Iterator

from ojpack.bundler.analysis.import_sites import import_sites
from ojpack.bundler.analysis.module import Module, Program
from ojpack.bundler.load.statement_edits import remove
from ojpack.bundler.syntax.mapped_text import Edit

_HOME, _NAME = "ojlib.debug", "debug"


def rewrite_debug_calls(program: Program, keep: bool) -> Program:
    if _HOME not in program.modules:
        return program
    origins = _Origins(program)
    return program.with_modules(
        module.edited(_edits(module, list(origins.calls(module)), keep))
        for module in program.modules.values()
    )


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


class _Origins:
    """Follows a name through the imports that pass it on."""

    def __init__(self, program: Program) -> None:
        self.modules = program.modules
        self.known: dict[tuple[str, str], str | None] = {}

    def calls(self, module: Module) -> Iterator[ast.Call]:
        for call in module.nodes(ast.Call) if module.name != _HOME else ():
            if self.meaning(module, call.func) == f"{_HOME}:{_NAME}":
                yield call

    def meaning(self, module: Module, node: ast.expr) -> str | None:
        """A module's name, `module:name` for what a module defines, or None."""
        if isinstance(node, ast.Attribute):
            owner = self.meaning(module, node.value)
            return self.member(owner, node.attr) if owner else None
        found = module.scopes.names.get(node)
        if found is None:
            return None
        if found.is_global:
            return self.member(module.name, found.name)
        bindings = module.bindings.get((found.owner, found.name), [])
        return self.common(module, [binding.node for binding in bindings])

    def member(self, owner: str, name: str) -> str | None:
        if owner not in self.modules:
            return None
        if (owner, name) == (_HOME, _NAME):
            return f"{_HOME}:{_NAME}"
        if (owner, name) not in self.known:
            submodule = f"{owner}.{name}"
            self.known[owner, name] = submodule if submodule in self.modules else None
            module = self.modules[owner]
            if bindings := module.global_bindings(name):
                self.known[owner, name] = self.common(
                    module, [b.node for b in bindings]
                )
            elif name == _NAME:
                for site in import_sites(module):
                    if site.attribute == "*" and self.binds(site.target, name):
                        self.known[owner, name] = self.member(site.target, name)
        return self.known[owner, name]

    def binds(self, owner: str, name: str) -> bool:
        module = self.modules.get(owner)
        return bool(
            module and (module.global_bindings(name) or self.member(owner, name))
        )

    def common(self, module: Module, binders: list[ast.AST]) -> str | None:
        """What all the bindings give, if they are imports that agree."""
        sites = {site.node: site for site in import_sites(module)}
        meanings = set()
        for binder in binders:
            site = sites.get(binder) if isinstance(binder, ast.alias) else None
            if site is None:
                return None
            if site.attribute:
                meanings.add(self.member(site.target, site.attribute))
            else:
                meanings.add(site.top if site.gives_top else site.target)
        return meanings.pop() if len(meanings) == 1 else None
