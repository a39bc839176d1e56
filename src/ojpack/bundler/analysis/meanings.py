"""What a name may stand for, followed through the imports that pass it on."""

import ast

from ojpack.bundler.analysis.import_sites import import_sites
from ojpack.bundler.analysis.module import Module, Program
from ojpack.bundler.analysis.scopes import Occurrence

_OTHER = "?"


class Meanings:
    """A meaning is a module's name, `module:name` for a definition, or "?"."""

    def __init__(self, program: Program) -> None:
        self.modules = program.modules
        self._known: dict[object, set[str]] = {}

    def of(self, module: Module, node: ast.AST) -> set[str]:
        if not isinstance(getattr(node, "ctx", None), ast.Load):
            return {_OTHER}
        if isinstance(node, ast.Attribute):
            owners = self.of(module, node.value)
            return set().union(*(self._member(owner, node.attr) for owner in owners))
        found = module.scopes.names.get(node)
        if found is None:
            return {_OTHER}
        if found.is_global:
            return self._member(module.name, found.name)
        return self._bound(module, module.bindings.get((found.owner, found.name), []))

    def _member(self, owner: str, name: str) -> set[str]:
        if owner not in self.modules:
            return {_OTHER}
        if (owner, name) not in self._known:
            self._known[owner, name] = set()  # for a cycle of imports
            module = self.modules[owner]
            found = self._bound(module, module.global_bindings(name))
            for site in import_sites(module):
                if site.attribute == "*" and site.target in self.modules:
                    found |= self._member(site.target, name)
            if not found and f"{owner}.{name}" in self.modules:
                found = {f"{owner}.{name}"}
            self._known[owner, name] = found
        return self._known[owner, name]

    def _bound(self, module: Module, bindings: list[Occurrence]) -> set[str]:
        for binding in bindings:
            if binding not in self._known:
                self._known[binding] = set()  # for `a = b; b = a`
                self._known[binding] = self._given_by(module, binding)
        return set().union(*(self._known[binding] for binding in bindings))

    def _given_by(self, module: Module, binding: Occurrence) -> set[str]:
        match binding.node, binding.statement:
            case ast.alias(), _:
                [site] = (s for s in import_sites(module) if s.node is binding.node)
                if site.attribute:
                    return self._member(site.target, site.attribute)
                return {site.top if site.gives_top else site.target}
            case ast.FunctionDef(name), _ if binding.is_global:
                return {f"{module.name}:{name}"}
            case ast.Name() as target, ast.Assign(targets, value) if target in targets:
                arms = (
                    [value.body, value.orelse] if type(value) is ast.IfExp else [value]
                )
                return set().union(*(self.of(module, arm) or {_OTHER} for arm in arms))
        return {_OTHER}
