"""The effects of every part, found in the order that the parts run."""

from collections.abc import Set
from typing import NamedTuple

from ojpack.bundler.link.bind.aliases import Aliases
from ojpack.bundler.link.bind.parts import Part
from ojpack.bundler.link.bind.variables import Variable
from ojpack.bundler.link.effects.heap import UNKNOWN, SideEffect
from ojpack.bundler.link.effects.interpreter import Interpreter
from ojpack.bundler.link.effects.world import World


class Effects(NamedTuple):
    # Input, output, or anything that the analysis can't follow.
    unknown: bool
    # Whether it may call a function of the program.
    runs_code: bool = True
    # The parts whose objects it changes, and those whose objects it looks into.
    fills: Set[Part] = frozenset()
    observes: Set[Part] = frozenset()
    reads: Set[Variable] = frozenset()
    # Whether it may reach a `raise`, an `assert` or an import that a judge may lack.
    may_fail: bool = False


def analyse_effects(aliases: Aliases) -> dict[Part, Effects]:
    world = World(aliases)
    return {part: _effects_of(world, part) for part in aliases.schedule.parts}


def _effects_of(world: World, part: Part) -> Effects:
    world.now = part.position
    interpreter = Interpreter(world, part)
    try:
        if part.is_import:
            interpreter.imported(part.sites[0].node)
            return Effects(False, False, may_fail=interpreter.may_fail)
        interpreter.run()
    except SideEffect:
        world.epoch += 1
        for reference in world.references.in_part[part]:
            if reference.action in ("bind", "update"):
                world.stored(reference.variable).add(UNKNOWN)
        return Effects(True)
    heap = interpreter.heap
    runs_code = bool(interpreter.frames)
    return Effects(
        False,
        runs_code,
        heap.fills,
        heap.observes,
        interpreter.reads,
        interpreter.may_fail,
    )
