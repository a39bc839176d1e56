"""The attributes that a program assigns, by name, whatever objects they are on."""

import ast

from ojpack.bundler.analysis.module import Module
from ojpack.bundler.link.bind.references import References


class Patches:
    def __init__(self, references: References) -> None:
        # As in `sys.stdin = ...` or `Vector.__add__ = ...`.
        self.names: set[str] = set()
        # Those that methods assign on `self`.
        self.fields: set[str] = set()
        # Whether it also assigns some under names that it computes.
        self.has_computed = False
        for module in references.schedule.program.modules.values():
            self._add_assignments(module, references)
            self._add_calls(module)

    def may_change(self, name: str) -> bool:
        return self.has_computed or name in self.names

    def _add_assignments(self, module: Module, references: References) -> None:
        for node in module.nodes(ast.Attribute):
            if not isinstance(node.ctx, ast.Load) and node not in references.at:
                kind = self.fields if _is_self(module, node.value) else self.names
                kind.add(node.attr)

    def _add_calls(self, module: Module) -> None:
        text = module.source.text
        self.names.update(s for s in ("stdout", "stderr") if f"redirect_{s}" in text)
        for call in module.nodes(ast.Call) if "setattr" in text else ():
            match call:
                case ast.Call(ast.Name("setattr"), [_, ast.Constant(str(name)), _]):
                    self.names.add(name)
                case ast.Call(ast.Name("setattr"), [owner, *_]):
                    self.has_computed |= not _is_self(module, owner)


def _is_self(module: Module, node: ast.expr) -> bool:
    found = module.scopes.names.get(node)
    return found is not None and found.name == "self" and bool(found.owner.private)
