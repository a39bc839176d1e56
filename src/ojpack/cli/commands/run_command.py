"""`ojpack run`: run the bundle on the terminal's input."""

import sys
from contextlib import suppress

import click

from ojpack.cli.bundling import Bundling, bundling_options
from ojpack.cli.debug_submissions import submission_to_run
from ojpack.cli.messages import printable, tell
from ojpack.cli.pasting import END_OF_INPUT
from ojpack.judge.interpreters import find_interpreter
from ojpack.judge.live_run import run_live
from ojpack.judge.processes.supervision import Run
from ojpack.judge.program import Program
from ojpack.judge.verdicts import describe_exit
from ojpack.workspace.selection import select_problem
from ojpack.workspace.settings import Settings


@click.command("run")
@click.argument("target", required=False)
@click.option("--python", metavar="EXE", help="Run on this interpreter.")
@click.option("--debug", is_flag=True, help="Keep debug(...) calls.")
@bundling_options
def command(
    target: str | None, python: str | None, debug: bool, bundling: Bundling
) -> None:
    """Run the bundle on the terminal's input, with no time limit.

    \b
    Example:
      ojpack run a
      ojpack run a --debug < input.txt
    """
    problem = bundling.apply(select_problem(target, files=True))
    interpreter, settings = find_interpreter(python), problem.settings
    with submission_to_run(problem, bundling.options, debug) as submission:
        program = Program(problem, submission.path, submission.bundle.source_map)
        for warning in program.missing_packages(interpreter).values():
            tell("warning", warning)
        if sys.stdin.isatty():
            tell("note", f"type or paste the input; {END_OF_INPUT} ends it")
        run, written = run_live(program, interpreter, settings, _show)
    if written is not None and sys.stdout.isatty():
        _show(written.decode(errors="backslashreplace"))
    elif written is not None:
        sys.stdout.buffer.write(written)
    elif settings.output_file:
        tell("warning", f"{settings.output_file} wasn't written")
    _report(run, settings)
    sys.exit(1 if run.exit_code else 0)


def _show(text: str) -> None:
    with suppress(OSError):  # whoever read stderr has gone; the run goes on
        sys.stderr.write(printable(text))
        sys.stderr.flush()


def _report(run: Run, settings: Settings) -> None:
    if run.stopped:
        tell("error", f"the program was stopped at {run.memory_mib:.0f} MiB")
    elif run.exit_code:
        tell("error", f"the program {describe_exit(run.exit_code)}")
    time = f"{run.cpu_seconds:.2f} s of {settings.time_limit:g} s"
    memory = f"{run.memory_mib:.1f} MiB of {settings.memory_limit:g} MiB"
    if run.cpu_seconds > settings.time_limit or run.memory_mib > settings.memory_limit:
        tell("warning", f"over the limits: {time}, {memory}")
    elif sys.stderr.isatty():
        tell("note", f"{time}, {memory}")
