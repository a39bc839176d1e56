"""A flat Python program as C++ that prints the same, or what prevents that."""

from typing import NamedTuple

from ojpack.analysis.names.index import Index
from ojpack.analysis.values.typed_program import TypedProgram
from ojpack.cpp.assembly import assembled
from ojpack.cpp.idioms.arguments import decide_arguments
from ojpack.cpp.idioms.class_members import (
    write_out_cached_properties,
    write_out_iteration,
    write_out_replacing,
)
from ojpack.cpp.idioms.contexts import write_out_contexts
from ojpack.cpp.idioms.exception_values import (
    carry_exception_attributes,
    carry_exception_values,
)
from ojpack.cpp.idioms.fast_io import drop_fast_io
from ojpack.cpp.idioms.files import reopen_streams
from ojpack.cpp.idioms.fractions import write_out_fractions
from ojpack.cpp.idioms.function_attributes import move_function_attributes
from ojpack.cpp.idioms.functions import (
    write_out_comparisons,
    write_out_getters,
    write_out_makers,
    write_out_partials,
)
from ojpack.cpp.idioms.inner_classes import share_with_inner_classes
from ojpack.cpp.idioms.memo import decorate_with_caches, write_out_memodicts
from ojpack.cpp.idioms.memory_input import write_out_memory_input
from ojpack.cpp.idioms.memory_output import drop_memory_output
from ojpack.cpp.idioms.missing_imports import fail_missing_imports
from ojpack.cpp.idioms.ojlib_helpers import drop_run_recursive
from ojpack.cpp.idioms.print_options import name_print_options
from ojpack.cpp.idioms.queues import write_out_queues
from ojpack.cpp.idioms.random_generators import share_random_generator
from ojpack.cpp.idioms.recursion import drop_bootstrap, drop_thread
from ojpack.cpp.idioms.recursion_limit import keep_recursion_limit
from ojpack.cpp.idioms.safe_containers import write_out_inherited
from ojpack.cpp.idioms.salt import drop_salt, drop_unread_salts
from ojpack.cpp.idioms.spellings import (
    write_out_class_unions,
    write_out_keyword_items,
    write_out_suppress,
)
from ojpack.cpp.idioms.stand_ins import write_out_stand_ins
from ojpack.cpp.idioms.statistics import write_out_statistics
from ojpack.cpp.idioms.versions import decide_versions
from ojpack.cpp.lowering.state.program import Program
from ojpack.cpp.lowering.streams import stream_obstacles
from ojpack.cpp.refusal import Obstacle, Refused
from ojpack.cpp.runtime.parts import runtime_for
from ojpack.errors import OjpackError
from ojpack.syntax.mapped_text import MappedText
from ojpack.syntax.tree import Tree

_IDIOMS = (
    decide_versions,
    fail_missing_imports,
    decide_arguments,
    keep_recursion_limit,
    drop_fast_io,
    write_out_memory_input,
    drop_memory_output,
    reopen_streams,
    drop_bootstrap,
    drop_run_recursive,
    write_out_inherited,
    write_out_statistics,
    write_out_fractions,
    write_out_queues,
    drop_thread,
    drop_salt,
    drop_unread_salts,
    share_random_generator,
    write_out_stand_ins,
    decorate_with_caches,
    write_out_memodicts,
    move_function_attributes,
    name_print_options,
    write_out_cached_properties,
    write_out_iteration,
    write_out_replacing,
    write_out_suppress,
    write_out_contexts,
    carry_exception_values,
    carry_exception_attributes,
    write_out_makers,
    write_out_class_unions,
    write_out_keyword_items,
    write_out_getters,
    write_out_partials,
    write_out_comparisons,
    share_with_inner_classes,
)


class Translation(NamedTuple):
    # The parts of the runtime that `program` uses.
    runtime: str
    program: MappedText


def translate(
    code: MappedText, *, is_traced: bool = False, is_tight: bool = False
) -> Translation:
    """A traced program names the line of Python at which it crashes.

    A tight runtime has no optional spaces, for a judge with a small size limit.
    """
    tree = Tree(code)
    obstacles: list[Obstacle] = []
    for rewrite in _IDIOMS:
        try:
            rewrite(Index(tree.root))
        except Obstacle as obstacle:
            obstacles.append(obstacle)
    typed = TypedProgram(Index(tree.root))
    program = Program(tree, typed, is_traced)
    text = assembled(program)
    remedy = "Write it with the builtin types and the modules that docs/cpp.md lists."
    obstacles += [Obstacle(cause, remedy, node) for node, cause in typed.obstacles]
    obstacles += program.obstacles
    obstacles += stream_obstacles(program)
    if obstacles := obstacles or program.unexplained[:1]:
        raise Refused(_located(program, obstacles))
    return Translation(
        runtime_for(text.text, program.traits.operations, is_tight), text
    )


def _located(program: Program, obstacles: list[Obstacle]) -> list[OjpackError]:
    """One for each line, since the first obstacle of a line often causes the others."""
    found: dict[tuple[str, int], OjpackError] = {}
    for obstacle in obstacles:
        assert obstacle.node is not None
        tree = program.tree
        origin = tree.origin(obstacle.node) or tree.origin(
            program.index.statement(obstacle.node)
        )
        path, line = (origin.path, origin.line) if origin else ("", 0)
        error = OjpackError(obstacle.cause, obstacle.remedy, path or None, line)
        found.setdefault((path, line), error)
    return [found[place] for place in sorted(found)]
