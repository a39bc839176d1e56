"""The order of the kept parts: Python's own, with moves that no program can see."""

from collections.abc import Mapping
from math import inf

from ojpack.bundler.link.bind.binder import Bound
from ojpack.bundler.link.bind.parts import Part
from ojpack.bundler.link.bind.variables import Variable
from ojpack.bundler.link.effects.analysis import Effects
from ojpack.bundler.link.shake.lazy_modules import with_lazy_modules
from ojpack.bundler.link.shake.movability import Movability
from ojpack.bundler.link.shake.reachability import Shaken


def arrange(
    bound: Bound, effects: Mapping[Part, Effects], shaken: Shaken
) -> list[Part]:
    movability = Movability(bound, effects, shaken.live)
    order = with_lazy_modules(bound, effects, shaken, movability)
    sinkable = {part for part in order if _can_sink(part, effects[part], movability)}
    return _gather_modules(bound, order, sinkable)


def _gather_modules(bound: Bound, order: list[Part], sinkable: set[Part]) -> list[Part]:
    """Move a module's first definitions below its imports, to keep it in one piece.

    With `N = 5; import b; print(N)` in `a`, Python runs `a`, `b`, `a`. If `b` can't
    see `N`, the bundle has `b`, `a`.
    """
    first_use: dict[Variable, int] = {}
    own_parts: dict[str, list[int]] = {}
    for index, part in enumerate(order):
        own_parts.setdefault(part.module.name, []).append(index)
        mentioned = [r.variable for r in bound.references.in_part[part]]
        sources = map(bound.variables.copied_by, bound.variables.imports_in(part))
        for variable in (*mentioned, *sources):
            if variable and variable.module is not part.module:
                first_use.setdefault(variable, index)
    first_seen: dict[str, int] = {}
    for variable, index in first_use.items():
        name = variable.module.name
        first_seen[name] = min(index, first_seen.get(name, index))
    keys = {index: index for index in range(len(order))}
    for name, indexes in own_parts.items():
        fixed = (i for i in indexes if order[i] not in sinkable)
        anchor = next(fixed, indexes[-1])
        if first_seen.get(name, inf) > anchor:
            keys.update((index, anchor) for index in indexes if index < anchor)
    return [order[index] for index in sorted(keys, key=lambda i: (keys[i], i))]


def _can_sink(part: Part, effects: Effects, movability: Movability) -> bool:
    if effects.runs_code or effects.mutates or effects.inspects:
        return False
    if movability.assigns_to_module(part) or movability.reads_outside_state(part):
        return False
    return all(
        variable.module is part.module or movability.never_changes(variable)
        for variable in movability.values_read(part)
    )
