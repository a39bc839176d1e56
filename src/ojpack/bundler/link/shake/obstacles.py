"""The checks that the kept code means the same in one namespace."""

import ast
from collections.abc import Iterator

from ojpack.bundler.analysis.module import MAIN, Module, words_in
from ojpack.bundler.analysis.reflection import Reflections, is_eval
from ojpack.bundler.analysis.scopes import READERS_OF_LOCALS, Scope
from ojpack.bundler.analysis.standard_library import BUILTIN_NAMES
from ojpack.bundler.link.bind.parts import NotFlat, Part
from ojpack.bundler.link.bind.variables import Reference, Variable
from ojpack.bundler.link.shake.reachability import Shaken


class Obstacles:
    def __init__(self, shaken: Shaken, reflections: Reflections) -> None:
        self.shaken = shaken
        self.schedule = shaken.schedule
        self.variables = shaken.variables
        self.reflections = reflections
        self.has_helpers = len(shaken.active) > 1
        self.starred = {
            site.target
            for owner in self.schedule.modules.values()
            for site in owner.stars
        }
        # The submodules that a star takes from their package once they are loaded.
        self.late_members: dict[str, float] = {}
        for name, end in self.schedule.finished.items():
            package, _, member = name.rpartition(".")
            is_late = self.schedule.is_lazy(name) or name in self.schedule.reentered
            if is_late and package in self.starred and name in shaken.active:
                if not self.schedule.modules[package].module.global_bindings("__all__"):
                    self.late_members[member] = end
        shows_any_error = bool(shaken.shown_errors & {"Exception", "BaseException"})
        self.tells_errors_apart = shows_any_error or any(
            self.schedule.modules[name].holding(node) in shaken.live
            for name in shaken.active
            for node in _error_watchers(self.schedule.modules[name].module)
        )

    def check(self) -> None:
        """Raises NotFlat for the first construct that the flat form would change."""
        for name in self.schedule.started:
            if name in self.shaken.active:
                self._check_module(name)
        for part in self.shaken.parts:
            if part in self.shaken.references.obstacles:
                raise self.shaken.references.obstacles[part]
            for reference in self.shaken.references.in_part[part]:
                if reference.foreign:
                    self._check_member(reference)
                self._check_starred_submodule(reference)
            self._check_imports(part)

    def _check_module(self, name: str) -> None:
        owner = self.schedule.modules[name]
        for node, reason in self.reflections[name] if self.has_helpers else ():
            if owner.holding(node) in self.shaken.live:
                if not (name == MAIN and self._may_eval(owner.module, node)):
                    raise NotFlat.at(owner.module, node, reason)
        for site in owner.stars:
            if self.has_helpers and self.schedule.is_unknown_star(site):
                raise NotFlat.at(
                    owner.module, site.holder, "binds names that are unknown"
                )
            if self.schedule.is_early_star(owner, site):
                raise NotFlat.at(owner.module, site.holder, "meets a half-run module")

    def _may_eval(self, solution: Module, node: ast.AST) -> bool:
        """`eval` works if each of the solution's names is there under that name."""
        owner = self.schedule.modules[MAIN]
        if not is_eval(solution, node) or any(
            map(self.schedule.is_inlined, owner.stars)
        ):
            return False
        return not any(
            self.variables.module_bound(binding)
            for name in solution.scopes.module.locals
            for binding in self.variables.of_module(MAIN, name).bindings
        )

    def _check_member(self, reference: Reference) -> None:
        variable, action, node, scope, part, _ = reference
        reason = self._why_unsure(variable, part, scope.deferred, action != "bind")
        is_new = not variable.module.global_bindings(variable.name)
        if action != "read" and scope.kind not in ("module", "function"):
            reason = "assigns to a module where `global` can't"
        elif action != "read" and is_new and variable.module.name in self.starred:
            reason = "adds a name that a star import may take"
        elif variable.name == "__all__" and variable.module.name in self.starred:
            parent = part.module.scopes.parents[node]
            if action != "read" or isinstance(parent, (ast.Attribute, ast.Subscript)):
                reason = "changes what a star import takes"
        if reason:
            raise NotFlat.at(part.module, node, reason)

    def _check_starred_submodule(self, reference: Reference) -> None:
        variable = reference.variable
        if variable.name in self.late_members:
            owner = self.schedule.modules[variable.module.name]
            for site in filter(self.schedule.is_inlined, owner.stars):
                if owner.holding(site.node).position < self.late_members[variable.name]:
                    reason = f"may or may not take the submodule `{variable.name}`"
                    raise NotFlat.at(owner.module, site.holder, reason)

    def _check_imports(self, part: Part) -> None:
        for site in part.sites:
            if (
                self.schedule.is_inlined(site)
                and site.target not in self.schedule.modules
            ):
                raise NotFlat.at(
                    part.module, site.holder, "fails inside an inlined package"
                )
            if site.target.startswith("."):
                raise NotFlat.at(part.module, site.holder, "leaves its package")
        self._check_copies(part)

    def _check_copies(self, part: Part) -> None:
        for binding in self.shaken.imports_in(part):
            source, site = self.variables.source_of(binding), binding.site
            if site is None or (
                site.eager and binding.variable not in self.shaken.live
            ):
                continue
            if self.variables.module_bound(binding):
                if _shows_variables(binding.scope) or (
                    not site.eager
                    and self.tells_errors_apart
                    and binding.scope.kind == "module"
                ):
                    raise NotFlat.at(part.module, site.holder, "stores a module")
            elif isinstance(source, Variable):
                if (
                    self.variables.is_optional(binding)
                    and source.name not in BUILTIN_NAMES
                ):
                    if source.bindings:
                        continue
                reason = self._why_unsure(source, part, binding.scope.deferred, True)
                if site.guarded and not source.is_surely_bound:
                    reason = "tests whether a module has a name"
                if reason:
                    raise NotFlat.at(part.module, site.holder, reason)

    def _why_unsure(
        self, variable: Variable, part: Part, deferred: bool, reads: bool
    ) -> str | None:
        """Why another module's variable may not be there when `part` wants it."""
        module = variable.module
        if module.name not in self.shaken.active:
            return "relies on a module that nothing imports"
        if not reads or variable.preset or variable.name == "__file__":
            return None
        if not variable.bindings:
            return "takes a name that no statement binds"
        time = self.schedule.time_of(part, module.name)
        if not deferred and variable.bindings[0].position > time:
            return "meets a half-run module"
        is_half_run = self.schedule.finished[module.name] > time
        if is_half_run or not variable.is_surely_bound:
            is_missed = self.tells_errors_apart or variable.name in BUILTIN_NAMES
            if is_missed or module.global_bindings("__getattr__"):
                if not any(b.sure and b.position < time for b in variable.bindings):
                    return "takes a name that may be unbound"
                if not variable.is_surely_bound:
                    return "takes a name that may be deleted"
        return None


def _shows_variables(scope: Scope) -> bool:
    if scope.kind == "function":
        return bool(words_in(ast.walk(scope.node)) & READERS_OF_LOCALS)
    return scope.kind == "class"


def _error_watchers(module: Module) -> Iterator[ast.AST]:
    """A missing `module.name` is an AttributeError, a missing global a NameError."""
    for name in module.nodes(ast.Name):
        if name.id in ("AttributeError", "NameError"):
            around = (node for node, _ in module.ancestors(name))
            if not any(isinstance(node, ast.Raise) for node in around):
                yield name
