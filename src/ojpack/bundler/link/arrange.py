"""The order of the kept parts: Python's own, with moves that no program can see."""

import ast
from collections.abc import Iterator
from math import inf

from ojpack.bundler.import_sites import ImportSite
from ojpack.bundler.link.parts import NotFlat, Part
from ojpack.bundler.link.shake import Node, Shaken
from ojpack.bundler.link.variables import Reference, Variable


def arrange(shaken: Shaken) -> list[Part]:
    return _gather_modules(shaken, _Hoister(shaken).order)


class _Hoister:
    """Puts a lazily imported module before the first part that could import it."""

    def __init__(self, shaken: Shaken) -> None:
        self.shaken = shaken
        self.schedule = shaken.schedule
        self.order: list[Part] = []
        self.placed: set[Part] = set()
        self.reached: set[Node] = set()
        self.hoisted: set[str] = set()
        self.now = 0.0
        for part in shaken.parts:
            if not self.schedule.is_lazy(part.module.name):
                self.now = part.position
                self.place(part)
        # What nothing can call still needs the names that it mentions.
        for part in self.order:
            self.hoist_for(part)

    def place(self, part: Part) -> None:
        if part not in self.placed:
            self.placed.add(part)
            if self.shaken.effects[part].runs_code:
                self.hoist_for(part)
            self.order.append(part)

    def hoist_for(self, start: Part) -> None:
        pending: list[Node] = [start]
        lazy = []
        while pending:
            node = pending.pop()
            if node in self.reached or node not in self.shaken.live:
                continue
            self.reached.add(node)
            pending += self.shaken.needs(node)
            if isinstance(node, Part):
                lazy += [(node, site) for site in node.sites if not site.eager]
        for part, site in sorted(lazy, key=lambda found: found[0].position):
            self.hoist(part, site)

    def hoist(self, importer: Part, site: ImportSite) -> None:
        is_watched = any(
            isinstance(node, (ast.Try, ast.With))
            for node, _ in importer.module.ancestors(site.node)
        )
        # Under `try`, even an unused import matters, since it may be what fails.
        moved = [
            part
            for part in self.parts_run_by(site)
            if part in self.shaken.live or (is_watched and part.is_import)
            if part not in self.placed
        ]
        names = {part.module.name for part in moved}
        for part in moved:
            if reason := self.why_fixed(part, names, is_watched):
                path, line = part.module.label, part.module.place(part.statement)[1]
                reason = f"runs late or not at all, and {path}:{line} {reason}"
                raise NotFlat.at(importer.module, site.holder, reason)
            if part in self.shaken.live:
                self.place(part)

    def parts_run_by(self, site: ImportSite) -> Iterator[Part]:
        """Those of the modules not yet started, in the order that they would run."""
        parts: list[Part] = []

        def run(name: str) -> None:
            if self.schedule.started[name] > self.now and name not in self.hoisted:
                self.hoisted.add(name)
                for part in self.schedule.modules[name].all:
                    for inner in part.sites:
                        for loaded in self.schedule.loads[inner] if inner.eager else ():
                            run(loaded)
                    parts.append(part)

        for name in self.schedule.loads[site]:
            run(name)
        return iter(parts)

    def why_fixed(self, part: Part, moved: set[str], is_watched: bool) -> str | None:
        effects = self.shaken.effects[part]
        if effects.unknown or any(p.module.name not in moved for p in effects.fills):
            return "has side effects"
        if any(r.foreign and r.action != "read" for r in self.immediate(part)):
            return "has side effects"
        if any(other.module.name not in moved for other in effects.observes):
            return "reads what may change meanwhile"
        for variable in _values_read(self.shaken, part):
            bindings = self.shaken.aliases.needed_bindings(variable)
            is_outside = variable.module.name not in moved
            if is_outside and not _never_changes(self.shaken, variable):
                return "reads what may change meanwhile"
            if bindings and not any(
                binding.part in self.placed for binding in bindings
            ):
                return "reads what is not yet there"
        for site in part.sites if part.is_import else ():
            if not self.schedule.is_inlined(site) and not site.is_portable():
                return "may fail"
        return "may fail" if is_watched and not _cannot_fail(part.statement) else None

    def immediate(self, part: Part) -> list[Reference]:
        references = self.shaken.references.in_part[part]
        return [reference for reference in references if not reference.scope.deferred]


def _values_read(shaken: Shaken, part: Part) -> Iterator[Variable]:
    """The bundle's globals whose values a part takes as it runs."""
    read = set(shaken.effects[part].reads)
    for binding in shaken.imports_in(part) if part.is_import else ():
        source = shaken.variables.source_of(binding)
        is_copy = shaken.aliases.symbol(binding.variable) is binding.variable
        if is_copy and binding.variable in shaken.live and isinstance(source, Variable):
            read.add(source)
    for variable in read:
        if isinstance(symbol := shaken.aliases.symbol(variable), Variable):
            yield symbol


def _never_changes(shaken: Shaken, variable: Variable) -> bool:
    bindings = shaken.aliases.needed_bindings(variable)
    return len(bindings) <= 1 and all(binding.sure for binding in bindings)


def _cannot_fail(node: ast.AST) -> bool:
    match node:
        case ast.FunctionDef(_, arguments, _, []) | ast.Lambda(arguments):
            defaults = [*arguments.defaults, *filter(None, arguments.kw_defaults)]
            return all(map(_cannot_fail, defaults))
        case ast.ClassDef(_, [], [], body, []):
            return all(map(_cannot_fail, body))
        case ast.Assign([ast.Name()], value) | ast.Expr(value):
            return _cannot_fail(value)
        case ast.List(elements) | ast.Tuple(elements):
            return all(map(_cannot_fail, elements))
    return isinstance(node, (ast.Constant, ast.Pass, ast.Import, ast.ImportFrom))


def _gather_modules(shaken: Shaken, order: list[Part]) -> list[Part]:
    """Sink the definitions above a module's imports, so that it stays in one piece."""
    first_use: dict[Variable, int] = {}
    own_parts: dict[str, list[int]] = {}
    for index, part in enumerate(order):
        own_parts.setdefault(part.module.name, []).append(index)
        mentioned = [r.variable for r in shaken.references.in_part[part]]
        sources = map(shaken.variables.source_of, shaken.imports_in(part))
        for variable in (*mentioned, *sources):
            if isinstance(variable, Variable) and variable.module is not part.module:
                first_use.setdefault(variable, index)
    first_seen: dict[str, int] = {}
    for variable, index in first_use.items():
        name = variable.module.name
        first_seen[name] = min(index, first_seen.get(name, index))
    keys = {index: index for index in range(len(order))}
    for name, indexes in own_parts.items():
        fixed = (i for i in indexes if not _can_sink(shaken, order[i]))
        anchor = next(fixed, indexes[-1])
        if first_seen.get(name, inf) > anchor:
            keys.update((index, anchor) for index in indexes if index < anchor)
    return [order[index] for index in sorted(keys, key=lambda i: (keys[i], i))]


def _can_sink(shaken: Shaken, part: Part) -> bool:
    effects = shaken.effects[part]
    if effects.runs_code or effects.fills or effects.observes:
        return False
    for binding in shaken.imports_in(part):
        if binding.site and binding.site.attribute in shaken.aliases.patched:
            return False
    return not any(
        r.foreign and r.action != "read" for r in shaken.references.in_part[part]
    ) and all(
        variable.module is part.module or _never_changes(shaken, variable)
        for variable in _values_read(shaken, part)
    )
