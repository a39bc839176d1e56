"""`ojpack test`: bundle, then judge the bundle."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from ojpack.bundler.options import BundleOptions
from ojpack.cli.bundling import Bundling, bundling_options
from ojpack.cli.debug_submissions import submission_to_run
from ojpack.cli.judged_runs import Plan, caveats, judge_submission
from ojpack.cli.messages import tell
from ojpack.cli.optimizer_check import blame_optimizer
from ojpack.cli.verdict_table import VerdictTable, paint
from ojpack.errors import OjpackError, suggestion
from ojpack.judge.cases import is_chosen, stored_cases
from ojpack.judge.nearest import Interpreters
from ojpack.judge.outcomes import Outcome, as_json, as_junit, check_report_path
from ojpack.workspace.files import write_whole
from ojpack.workspace.problem import Problem
from ojpack.workspace.selection import select_problems


@click.command("test")
@click.argument("targets", nargs=-1, metavar="[TARGET]...")
@click.option(
    "--python",
    "pythons",
    multiple=True,
    metavar="EXE",
    help="Judge on this interpreter. Repeat it for several.",
)
@click.option(
    "--only",
    multiple=True,
    metavar="TEST",
    help="Run only this test, or those that a wildcard matches. Can be repeated.",
)
@click.option("--json", is_flag=True, help="Print the results as JSON.")
@click.option(
    "--junit",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Also write the results as JUnit XML.",
)
@click.option("--watch", is_flag=True, help="Run again whenever a file is saved.")
@click.option("--debug", is_flag=True, help="Keep debug(...) calls, and show stderr.")
@click.option("--profile", is_flag=True, help="Show the slowest test's hottest lines.")
@bundling_options
def command(
    targets: tuple[str, ...],
    pythons: tuple[str, ...],
    only: tuple[str, ...],
    json: bool,
    junit: Path | None,
    watch: bool,
    debug: bool,
    profile: bool,
    bundling: Bundling,
) -> None:
    """Bundle, then judge the bundle on its tests and worst cases.

    \b
    Example:
      ojpack test a
      ojpack test a --python pypy3 --only sample-2 --debug
    """
    if junit:
        check_report_path(junit)
    plan = Plan(Interpreters(pythons), only, profile)
    sources: set[Path] = set()

    def run() -> int:
        problems = list(map(bundling.apply, _problems(targets)))
        table = VerdictTable(quiet=json, every_stderr=debug)
        outcomes = [
            _test(problem, bundling.options, plan, table, debug, sources)
            for problem in problems
        ]
        table.conclude([o for o in outcomes if o.results or o.exit_code])
        judged = (p for p, outcome in zip(problems, outcomes) if outcome.results)
        for caveat in caveats(judged, plan):
            table.show(paint(caveat, "yellow"))
        if json:
            print(as_json(outcomes), flush=True)
        if junit:
            write_whole(junit, as_junit(outcomes))
        _check_only(only, problems, outcomes)
        return max(outcome.exit_code for outcome in outcomes)

    def run_and_survive() -> set[Path]:
        if not json:
            click.clear()
        try:
            run()
        except OjpackError as error:
            tell("error", error)
        return sources

    if not watch:
        sys.exit(run())
    from ojpack.cli.watching import rerun_on_save

    with suppress(KeyboardInterrupt):
        rerun_on_save(_problems(targets), run_and_survive)


def _problems(targets: Sequence[str]) -> list[Problem]:
    problems = select_problems(targets)
    if not problems:
        raise OjpackError(
            "this workspace has no problems to judge",
            "Make one with `ojpack new NAME` or `ojpack import`.",
        )
    return problems


def _test(
    problem: Problem,
    options: BundleOptions,
    plan: Plan,
    table: VerdictTable,
    debug: bool,
    sources: set[Path],
) -> Outcome:
    """One problem's error doesn't keep the others from being judged."""
    try:
        with submission_to_run(problem, options, debug) as submission:
            sources.update(map(Path, submission.bundle.sources))
            outcome = judge_submission(problem, submission, plan, table)
        if blame := blame_optimizer(problem, options, plan.interpreters, outcome):
            tell("warning", blame)
    except OjpackError as error:
        outcome = Outcome(problem.name, error=error)
    if outcome.error:
        tell("error", outcome.error)
        if outcome.error.path:
            sources.add(Path(outcome.error.path).absolute())
    return outcome


def _check_only(
    only: Sequence[str], problems: Sequence[Problem], outcomes: Sequence[Outcome]
) -> None:
    """A mistyped name must not pass for a test that was run."""
    if any(outcome.error or outcome.unjudged for outcome in outcomes):
        return
    ran = {result.test for outcome in outcomes for result in outcome.results}
    for pattern in only:
        if not any(is_chosen(name, [pattern]) for name in ran):
            stored = [case.name for p in problems for case in stored_cases(p)]
            remedy = suggestion(pattern, stored, "Leave out --only to see the names.")
            raise OjpackError(f"no test is named {pattern!r}", remedy)
