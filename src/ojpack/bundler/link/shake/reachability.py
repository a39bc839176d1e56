"""Shaking: reachability over parts and variables, from the solution and the effects."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from ojpack.bundler.analysis.import_sites import caught_names
from ojpack.bundler.analysis.module import MAIN
from ojpack.bundler.analysis.scopes import READERS_OF_LOCALS
from ojpack.bundler.link.bind.aliases import Aliases
from ojpack.bundler.link.bind.parts import Part
from ojpack.bundler.link.bind.variables import Binding, Reference, Variable
from ojpack.bundler.link.effects.analysis import Effects

Node = Part | Variable


class Shaken:
    def __init__(self, aliases: Aliases, effects: Mapping[Part, Effects]) -> None:
        self.aliases = aliases
        self.references = aliases.references
        self.variables = aliases.variables
        self.schedule = aliases.schedule
        self.effects = effects
        self.live: set[Node] = set()
        # The modules that kept code imports.
        self.active: set[str] = set()
        self._fillers: dict[Part, list[Part]] = defaultdict(list)
        for part, found in effects.items():
            for filled in found.fills:
                self._fillers[filled].append(part)
        self._pending: list[Node | str] = [MAIN]
        self._parked: dict[str, list[Part]] = defaultdict(list)
        while self._pending:
            self._reach(self._pending.pop())
        self.parts = [part for part in self.schedule.parts if part in self.live]

    def _reach(self, node: Node | str) -> None:
        if isinstance(node, str):
            if node not in self.active:
                self.active.add(node)
                self._pending += [*self._parked.pop(node, ()), *self._roots(node)]
        elif isinstance(node, Part) and node.module.name not in self.active:
            self._parked[node.module.name].append(node)
        elif node not in self.live:
            self.live.add(node)
            self._pending += self.needs(node)
            for site in node.sites if isinstance(node, Part) else ():
                self._pending += self.schedule.loads[site]

    def _roots(self, name: str) -> Iterator[Node | str]:
        owner = self.schedule.modules[name]
        for part in owner.all:
            for site in part.sites:
                yield from self.schedule.loads[site] if site.eager else ()
                if site in self.aliases.whole_stars:
                    yield part
            # All that the solution says stays, for it may be slow or fail on purpose.
            if self.effects[part].unknown or (name == MAIN and not part.is_import):
                yield part
        if name == MAIN and self.aliases.solution_is_dynamic:
            for bound in sorted(owner.module.scopes.module.locals):
                yield self.variables.of_module(MAIN, bound)

    def needs(self, node: Node) -> Iterator[Node]:
        """What must stay if `node` does."""
        if isinstance(node, Variable):
            for binding in self.aliases.needed_bindings(node):
                # A function that binds it stays only if something can call it.
                if not binding.scope.deferred:
                    yield binding.part
                if isinstance(source := self.variables.source_of(binding), Variable):
                    if not binding.scope.deferred or not node.is_global:
                        yield source
            return
        yield from self._fillers.get(node, ())
        # Rebinding such a name later may run a `__del__`.
        holds_object = self.effects[node].unknown and isinstance(
            node.statement, ast.Assign
        )
        for reference in self.references.in_part[node]:
            if reference.action == "bind" and not holds_object:
                continue
            if reference.action != "declare" and not _reads_own_loop(reference):
                yield reference.variable
        for binding in self.imports_in(node) if not node.is_import else ():
            if isinstance(source := self.variables.source_of(binding), Variable):
                if not (self.variables.module_bound(binding) or _is_unused(binding)):
                    yield from (binding.variable, source)

    @cached_property
    def shown_errors(self) -> set[str]:
        """The kinds of exception that kept code catches with `as`, and so may print."""
        owners = (self.schedule.modules[name] for name in self.active)
        return {
            name
            for owner in owners
            for handler in owner.module.nodes(ast.ExceptHandler)
            if handler.name and owner.holding(handler) in self.live
            for name in caught_names(handler)
        }

    def imports_in(self, part: Part) -> Iterator[Binding]:
        for site in part.sites:
            yield from self.variables.bound_at.get(site, ())


def _is_unused(binding: Binding) -> bool:
    """Whether a function imports a name and never looks at it."""
    variable = binding.variable
    return (
        variable.scope.kind == "function"
        and not variable.references
        and not variable.module.words() & READERS_OF_LOCALS
    )


def _reads_own_loop(reference: Reference) -> bool:
    """Whether it reads the variable of a loop around it, which no other part sets."""
    if reference.action != "read" or reference.foreign or reference.scope.deferred:
        return False
    name = reference.variable.name
    return any(
        isinstance(loop, ast.For)
        and child in loop.body
        and any(
            isinstance(node, ast.Name)
            and node.id == name
            and isinstance(node.ctx, ast.Store)
            for node in ast.walk(loop.target)
        )
        for loop, child in reference.part.module.ancestors(reference.node)
    )
