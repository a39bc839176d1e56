"""Run the passes in order, and say what each did."""

import warnings
from collections.abc import Callable

from ojpack.bundler.optimize.closure_cells import copy_captured_variables
from ojpack.bundler.optimize.constants import inline_constants
from ojpack.bundler.optimize.fast_input import replace_input
from ojpack.bundler.optimize.fast_print import replace_print
from ojpack.bundler.optimize.local_variables import move_into_functions
from ojpack.bundler.optimize.min_max import expand_min_max
from ojpack.bundler.optimize.observers import reflection
from ojpack.bundler.optimize.program import Applied, Program, Skipped
from ojpack.bundler.optimize.small_helpers import inline_small_helpers
from ojpack.bundler.options import Notice
from ojpack.bundler.syntax.mapped_text import MappedText

Pass = Callable[[Program], Applied]

# The variables that the earlier passes add become local with the others.
PASSES: dict[str, Pass] = {
    "constants": inline_constants,
    "small helpers": inline_small_helpers,
    "min and max": expand_min_max,
    "print": replace_print,
    "input": replace_input,
    "local variables": move_into_functions,
    "closure cells": copy_captured_variables,
}


def optimize(
    program: MappedText, may_drop_flush: bool, solution_path: str
) -> tuple[MappedText, list[Notice]]:
    """The faster program, and one notice for each pass."""
    notices = []
    with warnings.catch_warnings(action="ignore"):
        current = Program(program, solution_path, may_drop_flush)
        obstacle = next(reflection(current), None)
        for name, run in PASSES.items():
            try:
                if obstacle:
                    reason = f"`{obstacle[0]}` lets the program inspect itself"
                    raise Skipped(reason, obstacle[1])
                current, summary = _checked(run, current)
                notices.append(
                    Notice("detail", f"optimize, {name}: applied: {summary}")
                )
            except Skipped as skipped:
                origin = skipped.line and current.source.origins[skipped.line - 1]
                text = f"optimize, {name}: skipped: {skipped.reason}"
                notices.append(Notice("detail", text, *(origin or ())))
    return current.source, notices


def _checked(run: Pass, program: Program) -> Applied:
    """A rewrite nests a little deeper, which may take the code past Python's limits."""
    try:
        applied = run(program)
        compile(applied.program.text, "<bundle>", "exec", dont_inherit=True)
    except (SyntaxError, RecursionError, MemoryError) as error:
        raise Skipped(f"the result would not compile ({error})") from None
    return applied
