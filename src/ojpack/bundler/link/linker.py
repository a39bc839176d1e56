"""From a program to the sections of its flat form."""

import ast
from collections.abc import Callable
from typing import NamedTuple

from ojpack.bundler.analysis.module import MAIN, Module, Program
from ojpack.bundler.analysis.reflection import EVALUATORS, reflections
from ojpack.bundler.link.bind.aliases import Aliases
from ojpack.bundler.link.bind.references import References
from ojpack.bundler.link.bind.schedule import Schedule
from ojpack.bundler.link.bind.variables import Variables
from ojpack.bundler.link.effects.analysis import analyse_effects
from ojpack.bundler.link.emit.naming import Names
from ojpack.bundler.link.emit.preamble import preamble
from ojpack.bundler.link.emit.rewrite import Rewriter
from ojpack.bundler.link.emit.sections import Section, sections, solution_docstring
from ojpack.bundler.link.shake.arrange import arrange
from ojpack.bundler.link.shake.imported_names import check_imported_names
from ojpack.bundler.link.shake.obstacles import Obstacles
from ojpack.bundler.link.shake.reachability import Shaken
from ojpack.bundler.syntax.mapped_text import MappedText


class Linked(NamedTuple):
    # The program as it was simplified for linking.
    program: Program
    docstring: MappedText
    imports: MappedText
    sections: list[Section]
    # Whether a node of a module is in the bundle.
    keeps: Callable[[Module, ast.AST], bool]


def link(program: Program) -> Linked:
    """Raises NotFlat where one namespace would change the program's behaviour."""
    schedule = Schedule(program)
    modules = program.modules
    evaluates = any(
        word in m.source.text for m in modules.values() for word in EVALUATORS
    )
    reflective = {name: list(reflections(m, evaluates)) for name, m in modules.items()}
    reflective["ojlib.debug"] = []  # it looks at frames only to find its own calls
    aliases = Aliases(References(Variables(schedule)), bool(reflective[MAIN]))
    shaken = Shaken(aliases, analyse_effects(aliases))
    check_imported_names(shaken, reflective)
    Obstacles(shaken, reflective).check()
    order = arrange(shaken)
    names = Names(shaken)
    rewriter = Rewriter(names, {part: index for index, part in enumerate(order)})
    return Linked(
        program,
        solution_docstring(program.solution),
        preamble(names),
        sections(order, rewriter),
        lambda module, node: schedule.modules[module.name].holding(node) in shaken.live,
    )
