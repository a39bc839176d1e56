"""`ojpack run`: run the submission on the terminal's input, or on a stored test."""

import os
import sys
from contextlib import suppress

import click

from ojpack.cli.options.bundling import Bundling, bundling_options
from ojpack.cli.options.selection import select_problem
from ojpack.cli.runs.submissions import prepare_submission
from ojpack.cli.terminal.messages import tell
from ojpack.cli.terminal.pasting import END_OF_INPUT
from ojpack.cli.terminal.printable import printable
from ojpack.errors import OjpackError, shown_path, suggestion
from ojpack.judge.cases.stored import Case, content, is_chosen, stored_cases
from ojpack.judge.processes.supervision import Run
from ojpack.judge.reports.verdicts import describe_exit
from ojpack.judge.running.live_run import LiveRun, run_live
from ojpack.judge.running.program import JudgedProgram
from ojpack.judge.running.source_program import SourceProgram
from ojpack.judge.toolchains.interpreters import Interpreter
from ojpack.judge.toolchains.nearest import Interpreters
from ojpack.submission.submission import Submission
from ojpack.workflow import programs
from ojpack.workspace.problem import Problem
from ojpack.workspace.settings import Settings


@click.command("run", short_help="Run the submission on your input or a stored test.")
@click.argument("name", metavar="[PROBLEM]", required=False)
@click.argument("test", required=False)
@click.option("--python", metavar="EXE", help="Run on this interpreter.")
@click.option("--debug", is_flag=True, help="Keep debug(...) calls.")
@click.option(
    "--source", is_flag=True, help="Run your own files unbundled, as for breakpoint()."
)
@bundling_options
def command(
    name: str | None,
    test: str | None,
    python: str | None,
    debug: bool,
    source: bool,
    bundling: Bundling,
) -> None:
    """Run the submission on your input or a stored TEST, with no time limit.

    \b
    Example:
      ojpack run a
      ojpack run a custom-1 --debug
      ojpack run a --source < input.txt
    """
    problem = bundling.apply(select_problem(name))
    given = None if test is None else content(_stored_test(problem, test).given)
    submission = None
    if source and not problem.finished_file:
        problem = problem.with_settings(cpp=False)
        program: JudgedProgram = SourceProgram(
            problem, bundling.paths, _debugger_terminal(given is not None)
        )
    else:
        options = bundling.options._replace(keep_debug=debug)
        submission = prepare_submission(problem, options)
        problem = submission.problem
        # Input that comes bit by bit isn't kept, so a crash can't be run again.
        is_live = given is None and (problem.settings.interactive or sys.stdin.isatty())
        if is_live and programs.can_be_traced(submission):
            submission = programs.traced(submission)
        program = programs.program_of(submission)
    interpreters, settings = Interpreters([python] if python else []), problem.settings
    [interpreter] = interpreters.of(problem)
    caveat = interpreters.caveat(problem.target, interpreter)
    for warning in filter(None, [caveat, *program.warnings(interpreter)]):
        tell("warning", warning)
    if given is None and sys.stdin.isatty():
        tell("note", f"type or paste the input; {END_OF_INPUT} ends it")
    live = run_live(program, interpreter, settings, _show, given)
    _show_output_file(live.written, settings)
    advice = program.advice(live.error or "", interpreter, live.run)
    where = _python_line(submission, live, interpreter) if submission else ""
    _report(live.run, settings, where + f": {advice}" * bool(advice))
    sys.exit(1 if live.run.exit_code else 0)


def _stored_test(problem: Problem, name: str) -> Case:
    if problem.role_file("interactor"):
        raise OjpackError(
            "a test of this problem is its interactor's input, not the solution's",
            f"Run `ojpack test {problem.argument} --only {name} --debug`.",
        )
    cases = stored_cases(problem)
    chosen = [case for case in cases if case.name == name]
    chosen = chosen or [case for case in cases if is_chosen(case.name, [name])]
    if len(chosen) == 1:
        return chosen[0]
    names = [case.name for case in chosen or cases]
    listed = ", ".join(names[:8]) + ", ..." * (len(names) > 8)
    if chosen:
        raise OjpackError(f"{name!r} fits {len(chosen)} tests", f"Name one: {listed}")
    remedy = f"It has {listed}." if names else "Store one with `ojpack add`."
    if os.path.isfile(name):
        remedy = "To run it on a file, put < before the file's name."
    raise OjpackError(
        f"{problem.label} has no test named {name!r}", suggestion(name, names, remedy)
    )


def _debugger_terminal(reads_a_test: bool) -> str | None:
    """The user's terminal, if stdin is taken by a test, a file or a pipe."""
    if (sys.stdin.isatty() and not reads_a_test) or not sys.stderr.isatty():
        return None
    return "CONIN$" if sys.platform == "win32" else os.ttyname(sys.stderr.fileno())


def _show(text: str) -> None:
    with suppress(OSError):  # The reader of stderr has gone, but the run goes on.
        sys.stderr.write(printable(text))
        sys.stderr.flush()


def _show_output_file(written: bytes | None, settings: Settings) -> None:
    if written is not None and sys.stdout.isatty():
        _show(written.decode(errors="backslashreplace"))
    elif written is not None:
        sys.stdout.buffer.write(written)
    elif settings.output_file:
        tell("warning", f"{settings.output_file} wasn't written")


def _python_line(submission: Submission, live: LiveRun, compiler: Interpreter) -> str:
    """Such as " at a.py:3", for C++ that crashed. A traced build prints it itself."""
    has_crashed = live.run.exit_code and not live.run.stopped
    if not has_crashed or live.given is None or submission.options.is_traced:
        return ""
    crash = programs.traced_crash(
        submission, Case("run", live.given), compiler, live.run.cpu_seconds
    )
    return f" at {shown_path(crash.place.path)}:{crash.place.line}" if crash else ""


def _report(run: Run, settings: Settings, about_crash: str) -> None:
    if run.stopped:
        tell("error", f"the program was stopped at {run.memory_mib:.0f} MiB")
    elif run.exit_code:
        tell("error", f"the program {describe_exit(run.exit_code)}{about_crash}")
    time = f"{run.cpu_seconds:.2f} s of {settings.time_limit:g} s"
    memory = f"{run.memory_mib:.1f} MiB of {settings.memory_limit:g} MiB"
    if run.cpu_seconds > settings.time_limit or run.memory_mib > settings.memory_limit:
        tell("warning", f"over the limits: {time}, {memory}")
    elif sys.stderr.isatty():
        tell("note", f"{time}, {memory}")
