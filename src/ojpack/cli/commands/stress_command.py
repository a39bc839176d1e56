"""`ojpack stress`: find, shrink and save a failing input."""

import math
import os
import sys
from contextlib import suppress
from textwrap import indent

import click

from ojpack.cli.messages import printable, say, tell
from ojpack.cli.submissions import build_submission
from ojpack.cli.verdict_table import VerdictTable, counted, text_width
from ojpack.errors import shown_path
from ojpack.judge.cases import content, store_case, stored_cases, unused_name
from ojpack.judge.excerpts import excerpt
from ojpack.judge.helper_modules import BrokenHelper
from ojpack.judge.interpreters import find_interpreter
from ojpack.judge.judging import Judge
from ojpack.judge.stress.search import Budget, Search, confirm, search
from ojpack.judge.stress.shrinking import Shrinker
from ojpack.judge.stress.trials import Draft, Trial, Trials
from ojpack.workspace.problem import Problem
from ojpack.workspace.selection import select_problem

_RUNS, _SECONDS, _SHRINKING_SECONDS = 2000, 12, 15


@click.command("stress")
@click.argument("target", required=False)
@click.option(
    "--runs", type=click.IntRange(min=1), metavar="N", help="Stop after N inputs."
)
@click.option(
    "--seconds",
    type=click.FloatRange(min=0, min_open=True),
    metavar="S",
    help=f"Stop after S seconds. With neither, {_RUNS} inputs or {_SECONDS} seconds.",
)
@click.option("--seed", type=int, metavar="N", help="Repeat an earlier run.")
@click.option(
    "--size",
    type=click.IntRange(1, 10**9),
    default=100,
    metavar="N",
    help="The largest size that the generator is asked for; by default 100.",
)
@click.option("--python", metavar="EXE", help="Run the bundle on this interpreter.")
def command(
    target: str | None,
    runs: int | None,
    seconds: float | None,
    seed: int | None,
    size: int,
    python: str | None,
) -> None:
    """Find an input of gen.py that fails, shrink it, and store it as a test.

    \b
    Example:
      ojpack stress a
      ojpack stress a --seconds 60 --size 8 --seed 1
    """
    problem, interpreter = select_problem(target), find_interpreter(python)
    budget = Budget(runs or math.inf, seconds or math.inf, size)
    if runs is None and seconds is None:
        budget = Budget(_RUNS, _SECONDS, size)
    seed = int.from_bytes(os.urandom(2)) if seed is None else seed
    submission, table = build_submission(problem), VerdictTable()

    def show_run(number: int, size: int) -> None:
        table.progress.show(f"  input {number}, size {size}")

    with (
        Judge(
            problem, submission.path, submission.bundle.source_map, text_width()
        ) as judge,
        Trials(judge, interpreter) as trials,
    ):
        say(f"Stressing {problem.name} {_method(judge, trials)}, with --seed {seed}")
        try:
            found = search(trials, seed, budget, show_run)
        except BrokenHelper as error:
            if error.given is not None:
                table.show("input:", indent(excerpt(error.given, text_width()), "  "))
            raise
        finally:
            table.progress.clear()
        _report(found)
        if found.failure is None:
            return
        failure = _shrink(trials, found.failure, table)
    name, news = _store(problem, failure)
    table.explain(failure.result._replace(test=name))
    table.show("", printable(news))
    sys.exit(1)


def _method(judge: Judge, trials: Trials) -> str:
    if judge.interactor:
        return "against interactor.py"
    checker = judge.checker.path
    if trials.has_brute:
        return "against brute.py" + (f" and {checker.name}" if checker else "")
    if checker:
        return f"against {checker.name} alone (there is no brute.py)"
    return "for crashes and limits only (there is no brute.py or checker.py)"


def _report(found: Search) -> None:
    if found.held_back:
        tell("note", "the sizes were held back, since the brute force got slow")
    if found.unconfirmed:
        inputs = counted(found.unconfirmed, "input")
        tell(
            "warning", f"{inputs} failed once and then passed; is the solution random?"
        )
    if found.failure:
        draft, verdict = found.failure.draft, found.failure.result.verdict
        say(f"Input {found.runs} (size {draft.size}, {_tokens(draft)}) gets {verdict}.")
    else:
        inputs = counted(found.runs, "input")
        sizes = f"of sizes up to {found.largest_size}"
        say(f"No failure in {inputs}, {sizes} ({found.different_inputs:,} different).")


def _shrink(trials: Trials, failure: Trial, table: VerdictTable) -> Trial:
    """The simplest failure that a real run confirms. Ctrl-C keeps what there is."""
    shrinker = Shrinker(
        trials,
        failure,
        lambda draft: table.progress.show(f"  shrunk to {_tokens(draft)}"),
    )
    finished = False
    with suppress(KeyboardInterrupt):
        finished = shrinker.shrink(_SHRINKING_SECONDS)
    confirmed = (confirm(trials, draft) for draft in reversed(shrinker.steps[1:]))
    failure = next(filter(None, confirmed), failure)
    table.show(f"Shrunk to {_tokens(failure.draft)}{'' if finished else ' so far'}.")
    return failure


def _store(problem: Problem, failure: Trial) -> tuple[str, str]:
    """The test's name, and what to tell the user about it."""
    for case in stored_cases(problem):
        if content(case.given) == failure.draft.text and (
            failure.answer is None
            or (case.answer and content(case.answer) == failure.answer)
        ):
            return case.name, f"This is the stored test {case.name}."
    name = unused_name(problem, "stress")
    path = store_case(problem, name, failure.draft.text, failure.answer)
    answer = "" if failure.answer is None else " with its answer"
    rerun = f"ojpack test {problem.name} --only {name}"
    return name, f"Stored as {shown_path(path)}{answer}. Run it with `{rerun}`."


def _tokens(draft: Draft) -> str:
    return counted(len(draft.text.split()), "token")
