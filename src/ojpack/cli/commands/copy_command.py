"""`ojpack copy`: bundle, judge, and put the submission on the clipboard."""

import click

from ojpack.cli.bundling import Bundling, bundling_options
from ojpack.cli.clipboard import copy_text
from ojpack.cli.judged_runs import Plan, judge_submission
from ojpack.cli.language_advice import language_advice
from ojpack.cli.messages import say, tell
from ojpack.cli.optimizer_check import blame_optimizer
from ojpack.cli.selection import select_problem
from ojpack.cli.submissions import build_submission
from ojpack.cli.verdict_table import VerdictTable, counted
from ojpack.errors import CheckFailed, shown_path
from ojpack.judge.nearest import Interpreters
from ojpack.judge.outcomes import Outcome


@click.command("copy")
@click.argument("target", required=False)
@click.option("--python", metavar="EXE", help="Judge on this interpreter.")
@click.option("--force", is_flag=True, help="Copy even if a test fails.")
@bundling_options
def command(
    target: str | None, python: str | None, force: bool, bundling: Bundling
) -> None:
    """Bundle, judge, and put the submission on the clipboard.

    \b
    Example:
      ojpack copy a
      ojpack copy a --python pypy3
    """
    problem = bundling.apply(select_problem(target))
    plan = Plan(Interpreters([python] if python else []))
    submission = build_submission(problem, bundling.options)
    outcome = judge_submission(problem, submission, plan, VerdictTable())
    if blame := blame_optimizer(problem, bundling.options, plan.interpreters, outcome):
        tell("warning", blame)
    if outcome.error and not force:
        raise outcome.error
    if outcome.failures and not force:
        raise CheckFailed(
            f"{counted(len(outcome.failures), 'test')} failed, so nothing was copied",
            "Fix the solution, or copy it as it is with --force.",
        )
    text, path = submission.bundle.text, shown_path(submission.path)
    if copy_text(text):
        size = counted(len(text.encode()), "byte")
        say(f"Copied {path} ({size}) to the clipboard{_caveat(outcome)}.")
    else:
        say(f"There is no clipboard here. Submit the file {submission.path}")
    say(language_advice(problem, plan.interpreters, bool(outcome.results)))


def _caveat(outcome: Outcome) -> str:
    if outcome.failures:
        return f", though {counted(len(outcome.failures), 'test')} failed"
    if outcome.error:
        return f", though {outcome.error.cause}"
    return ", though nothing was judged" if outcome.unjudged else ""
