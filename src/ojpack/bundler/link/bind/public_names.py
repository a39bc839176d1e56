"""The value of a module's `__all__`, read from its source."""

import ast
from collections.abc import Mapping

from ojpack.bundler.analysis.import_sites import import_sites
from ojpack.bundler.analysis.module import Module
from ojpack.bundler.link.bind.parts import NotFlat

_COMPUTED = "computes the names of a star import"


class PublicNames:
    def __init__(self, modules: Mapping[str, Module]) -> None:
        self.modules = modules
        self.known: dict[str, dict[str, None] | None] = {}

    def of(self, module: Module) -> dict[str, None] | None:
        """The names in order, or None for a module with no `__all__`."""
        if module.name not in self.known:
            self.known[module.name] = None
            statements = {
                occurrence.statement: None
                for occurrence in module.scopes.occurrences
                if occurrence.name == "__all__" and occurrence.is_global
            }
            names: list[str] | None = None
            for statement in statements:
                names = self.after(module, statement, names)
            self.known[module.name] = None if names is None else dict.fromkeys(names)
        return self.known[module.name]

    def after(
        self, module: Module, statement: ast.stmt, names: list[str] | None
    ) -> list[str] | None:
        def value(node: ast.expr) -> list[str]:
            return self.value(module, node, names or [])

        if module.scopes.parents[statement] is not module.tree:
            raise NotFlat.at(module, statement, _COMPUTED)
        match statement:
            case ast.Assign([ast.Name("__all__")], new):
                return value(new)
            case ast.AnnAssign(ast.Name("__all__"), _, ast.expr() as new):
                return value(new)
            case ast.AugAssign(ast.Name("__all__"), ast.Add(), new):
                return [*(names or []), *value(new)]
            case ast.Expr(ast.Call(ast.Attribute(ast.Name("__all__"), method), [new])):
                if method == "extend":
                    return [*(names or []), *value(new)]
                changed = value(ast.copy_location(ast.List([new]), new))
                if method == "append":
                    return [*(names or []), *changed]
                if method == "remove":
                    return [name for name in names or [] if name not in changed]
            case ast.ImportFrom():
                return self.imported(module, statement, "__all__")
        raise NotFlat.at(module, statement, _COMPUTED)

    def value(self, module: Module, node: ast.expr, own: list[str]) -> list[str]:
        match node:
            case ast.List(elements) | ast.Tuple(elements):
                return [name for e in elements for name in self.element(module, e, own)]
            case ast.BinOp(left, ast.Add(), right):
                return self.value(module, left, own) + self.value(module, right, own)
            case ast.Call(ast.Name("list" | "tuple" | "sorted"), [inner]):
                return self.value(module, inner, own)
            case ast.Call(ast.Attribute(ast.Constant(str(words)), "split"), []):
                return words.split()
            case ast.Name("__all__"):
                return own
            case ast.Name(name):
                return self.imported(module, node, name)
            case ast.Attribute(ast.Name(name), "__all__"):
                targets = [
                    ".".join(filter(None, [site.target, site.attribute]))
                    for site in import_sites(module)
                    if _bound_name(site.node) == name
                ]
                return self.listed(module, node, targets or [f"{module.name}.{name}"])
        raise NotFlat.at(module, node, _COMPUTED)

    def element(self, module: Module, node: ast.expr, own: list[str]) -> list[str]:
        match node:
            case ast.Constant(str(name)):
                return [name]
            case ast.Starred(inner):
                return self.value(module, inner, own)
        raise NotFlat.at(module, node, _COMPUTED)

    def imported(self, module: Module, node: ast.AST, name: str) -> list[str]:
        """The list that `from other import __all__ as name` gives."""
        targets = [
            site.target
            for site in import_sites(module)
            if site.attribute == "__all__" and _bound_name(site.node) == name
        ]
        return self.listed(module, node, targets)

    def listed(self, module: Module, node: ast.AST, targets: list[str]) -> list[str]:
        if len(targets) == 1 and targets[0] in self.modules:
            if (names := self.of(self.modules[targets[0]])) is not None:
                return list(names)
        raise NotFlat.at(module, node, _COMPUTED)


def _bound_name(node: ast.AST) -> str | None:
    return node.asname or node.name if isinstance(node, ast.alias) else None
