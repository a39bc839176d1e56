"""One try of a stress test: generate an input, get its answer, judge the bundle."""

from typing import NamedTuple

from ojpack.errors import OjpackError
from ojpack.judge.cases import Case, clean_text
from ojpack.judge.helper_modules import (
    BrokenHelper,
    HelperModule,
    describe_helper_end,
    helper_limits,
)
from ojpack.judge.interpreters import Interpreter
from ojpack.judge.judging import Judge
from ojpack.judge.processes.launch import Launch
from ojpack.judge.python_commands import helper_command, helper_environment
from ojpack.judge.sandbox import read_output
from ojpack.judge.tracebacks import Locator, rewrite_stderr
from ojpack.judge.verdicts import Result

# Stress needs many quick tries, so a slower brute force gets smaller inputs.
_BRUTE_SECONDS = 2


class Choice(NamedTuple):
    """One random choice of the generator. The first of all is its `size`."""

    site: int
    value: int
    low: int
    high: int


Script = list[tuple[int, int]]


class Draft(NamedTuple):
    """A generated input, with what it takes to make it again or to vary it."""

    text: bytes
    seed: int
    choices: tuple[Choice, ...]

    @property
    def size(self) -> int:
        return self.choices[0].value

    @property
    def script(self) -> Script:
        return [(choice.site, choice.value) for choice in self.choices]


class Trial(NamedTuple):
    draft: Draft
    answer: bytes | None
    result: Result
    brute_seconds: float


class SlowBrute(BrokenHelper):
    """The brute force ran out of time or memory, as it may on a large input."""


class Trials:
    def __init__(self, judge: Judge, interpreter: Interpreter) -> None:
        self._judge, self._interpreter = judge, interpreter
        problem = judge.problem
        if judge.lacks_interactor:
            raise OjpackError(
                "an interactive problem can't be stress-tested without an interactor",
                "Write interactor.py; it gets each generated input as its INPUT.",
                problem.folder,
            )
        path = problem.folder / "gen.py"
        if not path.is_file():
            raise OjpackError(
                "there is no generator",
                "Write it, with generate(rng, size) returning an input as a str.",
                path,
            )
        self._generator = HelperModule(
            judge.sandbox.starter, problem, path, "generator"
        )
        self._brute = problem.folder / "brute.py"
        self.has_brute = self._brute.is_file() and judge.interactor is None
        self._environment = helper_environment()

    def __enter__(self) -> "Trials":
        self._judge.checker.load()
        self._generator.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._generator.close()

    def generate(self, seed: int, script: Script) -> Draft:
        text, choices = self._generator.call("generate", seed, script)
        return Draft(clean_text(text), seed, tuple(map(Choice._make, choices)))

    def attempt(self, draft: Draft, *, for_real: bool = False) -> Trial:
        """Judge the bundle on `draft`: in a fork, or `for_real` as `test` would."""
        answer, seconds = self._solve(draft.text) if self.has_brute else (None, 0)
        case = Case("stress", draft.text, answer)
        result = self._judge.judge(case, self._interpreter, may_fork=not for_real)
        if result.verdict in ("WA", "FAIL") and answer is not None:
            self._vet(draft.text, answer)
        return Trial(draft, answer, result, seconds)

    def _solve(self, given: bytes) -> tuple[bytes, float]:
        problem, sandbox = self._judge.problem, self._judge.sandbox
        settings, limits = problem.settings, helper_limits(problem)
        seconds = min(limits.cpu_seconds, max(_BRUTE_SECONDS, settings.time_limit))
        limits = limits._replace(cpu_seconds=seconds)
        # It may use the problem's named files or the standard streams.
        files = {settings.input_file: given} if settings.input_file else {}
        folder = sandbox.furnish(files)
        command = helper_command(self._brute, problem.import_paths)
        launch = Launch(command, folder, self._environment, limits, may_fork=True)
        run, printed = sandbox.run(launch, given)
        if run.exceeded:
            fault = describe_helper_end(run, limits)
            raise SlowBrute("brute force", fault, self._brute, given=given)
        if run.exit_code:
            trace, crash = rewrite_stderr(
                run.stderr, Locator(own_file=str(self._brute))
            )
            fault = crash or describe_helper_end(run, limits)
            raise BrokenHelper("brute force", fault, self._brute, None, trace, given)
        written = settings.output_file and read_output(folder / settings.output_file)
        return written or printed or b"", run.cpu_seconds

    def _vet(self, given: bytes, answer: bytes) -> None:
        """Before the solution is blamed, the brute force has to pass the checker."""
        checker = self._judge.checker
        ruling, _, trace = checker.assess(given, answer, answer)
        if ruling.verdict == "FAIL" and checker.path:
            fault = ruling.message.partition("broke: ")[2]
            raise BrokenHelper("checker", fault, checker.path, None, trace, given)
        if ruling.verdict != "AC":
            fault = f"its own answer is rejected ({ruling.message})"
            raise BrokenHelper("brute force", fault, self._brute, given=given)
