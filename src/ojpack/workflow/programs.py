"""Running a submission's own bytes, whatever build/ holds by now."""

import re
from contextlib import suppress
from typing import NamedTuple

from ojpack.errors import OjpackError, shown_path
from ojpack.judge.cases.stored import Case
from ojpack.judge.judging import Judge
from ojpack.judge.reports.evidence import Section
from ojpack.judge.reports.tracebacks import source_text
from ojpack.judge.reports.verdicts import Result
from ojpack.judge.running.compiled_program import CompiledProgram
from ojpack.judge.running.program import JudgedProgram
from ojpack.judge.toolchains.interpreters import Interpreter
from ojpack.source_map import SourceLine
from ojpack.submission.building import build_submission, sources_are_unchanged
from ojpack.submission.submission import Submission

# What a traced build prints when it crashes.
_TRACED_LINE = re.compile(r"(?m)^(.+\.\w+):(\d+)\r?$")


class Crash(NamedTuple):
    place: SourceLine
    # With the exception's message, which most submissions leave out to be short.
    description: str


def program_of(submission: Submission) -> JudgedProgram:
    """C++ is compiled now, unless the cache has its program."""
    problem, path = submission.problem, submission.path
    if submission.is_cpp:
        return CompiledProgram(problem, path, submission.data)
    return JudgedProgram(problem, path, submission.source_map, submission.data)


def judge_of(submission: Submission) -> Judge:
    return Judge(submission.problem, program_of(submission))


def traced(submission: Submission) -> Submission:
    """The same C++, built so that a crash prints its Python line."""
    options = submission.options._replace(is_traced=True)
    return build_submission(submission.problem, options)


def can_be_traced(submission: Submission) -> bool:
    return submission.is_cpp and submission.problem.finished_file is None


def with_python_line(
    submission: Submission, result: Result, compiler: Interpreter
) -> Result:
    """For C++ that crashed, `result` with the line that a traced build crashes on."""
    case = result.evidence.test
    if not (case and result.verdict == "RE"):
        return result
    crash = traced_crash(submission, case, compiler, result.cpu_seconds)
    if crash is None:
        return result
    where = f"{shown_path(crash.place.path)}:{crash.place.line}"
    line = Section("crashed at", f"{where}: {source_text(crash.place)}")
    evidence = result.evidence._replace(sections=(*result.evidence.sections, line))
    cause, probably, advice = result.message.partition(": probably")
    if crash.description.startswith(f"{cause}: "):
        cause = crash.description
    message = f"{cause} at {where}{probably}{advice}"
    return result._replace(message=message, evidence=evidence)


def traced_crash(
    submission: Submission, case: Case, compiler: Interpreter, seconds: float
) -> Crash | None:
    """How a traced build crashes. The submission did so after `seconds`."""
    if not (can_be_traced(submission) and sources_are_unchanged(submission)):
        return None
    with suppress(OjpackError):  # The crash is reported without its line.
        program = program_of(traced(submission))
        # Tracing takes time, which must not stop the run before it crashes.
        program.limits = program.limits._replace(cpu_seconds=3 * seconds + 2)
        with Judge(submission.problem, program) as judge:
            again = judge.judge(case, compiler)
        streams = (s.text for s in again.evidence.sections if s.title == "stderr")
        if again.verdict == "RE" and (found := _TRACED_LINE.findall("".join(streams))):
            return Crash(SourceLine(found[-1][0], int(found[-1][1])), again.message)
    return None


def explained(
    submission: Submission, judge: Judge, result: Result, interpreter: Interpreter
) -> Result:
    """A failure, with what more runs can tell: the failing case, the Python line."""
    from ojpack.judge.diagnosis.multitest import locate_failure

    result = locate_failure(judge, result, interpreter)
    return with_python_line(submission, result, interpreter)
