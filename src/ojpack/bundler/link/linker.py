"""From a program to the sections of its flat form."""

import ast
from collections.abc import Callable
from typing import NamedTuple

from ojpack.bundler.effects.analysis import analyse_effects
from ojpack.bundler.link.aliases import Aliases
from ojpack.bundler.link.arrange import arrange
from ojpack.bundler.link.imported_names import check_imported_names
from ojpack.bundler.link.naming import Names
from ojpack.bundler.link.obstacles import Obstacles
from ojpack.bundler.link.preamble import preamble
from ojpack.bundler.link.references import References
from ojpack.bundler.link.reflection import EVALUATORS, reflections
from ojpack.bundler.link.rewrite import Rewriter
from ojpack.bundler.link.schedule import Schedule
from ojpack.bundler.link.sections import Section, sections, solution_docstring
from ojpack.bundler.link.shake import Shaken
from ojpack.bundler.link.variables import Variables
from ojpack.bundler.mapped_text import MappedText
from ojpack.bundler.module import MAIN, Module, Program
from ojpack.bundler.simplify.annotations import simplify_annotations
from ojpack.bundler.simplify.try_imports import unwrap_sure_imports
from ojpack.bundler.simplify.typing_hints import drop_typing_hints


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
    program = drop_typing_hints(simplify_annotations(unwrap_sure_imports(program)))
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
