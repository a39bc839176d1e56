"""Judging a problem's submission while the table shows each verdict."""

from collections.abc import Iterable, Sequence
from itertools import chain, tee
from typing import NamedTuple

from ojpack.cli.messages import tell
from ojpack.cli.submissions import Submission
from ojpack.cli.verdict_table import VerdictTable, text_width
from ojpack.errors import OjpackError
from ojpack.judge.cases import Case, is_chosen, stored_cases
from ojpack.judge.interpreters import Interpreter
from ojpack.judge.judging import Judge
from ojpack.judge.nearest import Interpreters
from ojpack.judge.outcomes import Outcome
from ojpack.judge.verdicts import Result
from ojpack.workspace.problem import Problem


class Plan(NamedTuple):
    interpreters: Interpreters
    only: Sequence[str] = ()
    profile: bool = False


def judge_submission(
    problem: Problem, submission: Submission, plan: Plan, table: VerdictTable
) -> Outcome:
    results: list[Result] = []
    source_map = submission.bundle.source_map
    try:
        interpreters = plan.interpreters.of(problem)
        with Judge(problem, submission.path, source_map, text_width()) as judge:
            cases = judge.cases(plan.only)
            if first := next(cases, None):
                # Worst cases are made once, as the first interpreter gets to them.
                copies = tee(chain([first], cases), len(interpreters))
                for interpreter, copy in zip(interpreters, copies):
                    _run_tests(judge, copy, interpreter, plan, table, results)
            elif judge.lacks_interactor or not plan.only:
                table.unjudged(problem, judge.why_unjudged())
                return Outcome(problem.name, unjudged=judge.why_unjudged())
    except OjpackError as error:
        return Outcome(problem.name, tuple(results), error=error)
    finally:
        table.progress.clear()
    return Outcome(problem.name, tuple(results))


def caveats(problems: Iterable[Problem], plan: Plan) -> list[str]:
    """For the summary: where these judged problems ran on another kind of Python."""
    found = (
        plan.interpreters.caveat(problem.target, interpreter)
        for problem in problems
        for interpreter in plan.interpreters.of(problem)
    )
    return list(dict.fromkeys(filter(None, found)))


def _run_tests(
    judge: Judge,
    cases: Iterable[Case],
    interpreter: Interpreter,
    plan: Plan,
    table: VerdictTable,
    results: list[Result],
) -> None:
    """Add to `results` one by one, so that an error later on loses none."""
    for warning in judge.program.warnings(interpreter):
        tell("warning", warning)
    names = [
        c.name for c in stored_cases(judge.problem) if is_chosen(c.name, plan.only)
    ]
    table.begin(judge.problem, interpreter, names)
    start = len(results)
    slowest: tuple[Result, Case] | None = None
    for number, case in enumerate(cases, 1):
        position = f"{number} of {len(names)}" if number <= len(names) else "worst case"
        table.progress.show(f"  running {case.name} ({position})")
        result = judge.judge(case, interpreter)
        results.append(result)
        table.add(result)
        if slowest is None or result.cpu_seconds > slowest[0].cpu_seconds:
            slowest = result, case
    table.end(results[start:])
    if plan.profile and slowest:
        from ojpack.cli.profile_report import describe_profile
        from ojpack.judge.profiling import profile

        result, case = slowest
        table.progress.show(f"  profiling {case.name}")
        sampled = profile(judge, case, interpreter)
        table.show(*describe_profile(sampled, result, judge.problem.settings))
