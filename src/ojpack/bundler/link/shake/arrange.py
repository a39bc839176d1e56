"""The order of the kept parts: Python's own, with moves that no program can see."""

from math import inf

from ojpack.bundler.link.bind.parts import Part
from ojpack.bundler.link.bind.variables import Variable
from ojpack.bundler.link.shake.lazy_modules import with_lazy_modules
from ojpack.bundler.link.shake.movability import (
    assigns_to_module,
    never_changes,
    reads_outside_state,
    values_read,
)
from ojpack.bundler.link.shake.reachability import Shaken


def arrange(shaken: Shaken) -> list[Part]:
    return _gather_modules(shaken, with_lazy_modules(shaken))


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
    if assigns_to_module(shaken, part) or reads_outside_state(shaken, part):
        return False
    return all(
        variable.module is part.module or never_changes(shaken, variable)
        for variable in values_read(shaken, part)
    )
