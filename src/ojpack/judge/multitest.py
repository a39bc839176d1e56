"""Which case of a multi-test input fails.

The submission runs again with its reads traced. If the first line says 3, and the
place in the program that reads the second line runs 3 times, each of those reads
starts a case. What was printed between two of them is that case's output. Where the
printing comes only at the end, a binary search runs the input's first few cases.
"""

import re
import time
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, product
from pathlib import Path
from typing import NamedTuple

from ojpack.judge.cases import Case, content
from ojpack.judge.comparison import compare
from ojpack.judge.evidence import Evidence, FailingCase
from ojpack.judge.excerpts import count_lines, line_start
from ojpack.judge.interpreters import Interpreter
from ojpack.judge.judging import Judge
from ojpack.judge.processes.supervision import Run
from ojpack.judge.python_commands import setup_call
from ojpack.judge.verdicts import Result

_COUNT = re.compile(rb"[ \t]*(\d{1,7})\s")
_MOST_SECONDS = 3
# A larger input may be slow all over. A small one has met an endless loop.
_SMALL_INPUT = 1 << 14
_ENDLESS_SECONDS = 0.3
_PASSES_ALONE = (
    "Case {} is right when it runs alone, so an earlier case leaves something behind: "
    "reset what the cases share."
)


class _Read(NamedTuple):
    """A record of `scripts/read_tracer.py`."""

    site: int
    offset: int
    written: int
    seconds: float


class _Blamed(NamedTuple):
    number: int
    # Offsets of its start and its end, in the input and in the output.
    given: tuple[int, int]
    written: tuple[int, int]


def locate_failure(judge: Judge, result: Result, interpreter: Interpreter) -> Result:
    """`result`, with the failing case or the line read last among its evidence."""
    if result.evidence.test is None or judge.interactor:
        return result
    search = _Search(judge, result, result.evidence.test, interpreter)
    return result._replace(evidence=search.run()) if search.is_worthwhile() else result


class _Search:
    def __init__(
        self, judge: Judge, result: Result, test: Case, interpreter: Interpreter
    ) -> None:
        self._judge, self._interpreter = judge, interpreter
        self._verdict, self._evidence = result.verdict, result.evidence
        self._given = content(test.given)
        self._answer = None if test.answer is None else content(test.answer)
        self._output = self._evidence.output or b""
        counted = _COUNT.match(self._given)
        self._count = int(counted[1]) if counted else 0
        # The offset in the output of the first wrong token.
        self._wrong_at: int | None = None
        if difference := self._evidence.difference:
            line, column = difference.in_output
            self._wrong_at = line_start(self._output, line) + column
        self._deadline = time.monotonic() + _MOST_SECONDS

    def is_worthwhile(self) -> bool:
        if count_lines(self._given) < 2:
            return False
        if self._verdict == "WA":
            return bool(self._output.strip())
        is_small = len(self._given) <= _SMALL_INPUT
        return self._verdict == "RE" or (self._verdict != "FAIL" and is_small)

    def run(self) -> Evidence:
        reads = self._trace()
        evidence = self._evidence._replace(last_read=self._last_read(reads))
        blamed, count = self._among_uncounted(reads), None
        if blamed is None and self._count > 1:
            blamed, count = self._among_counted(reads), self._count
        if blamed is None:
            return evidence
        case = FailingCase(
            blamed.number,
            count,
            _lines_between(self._given, *blamed.given),
            _lines_between(self._output, *blamed.written),
            cut_short=self._verdict != "WA" and blamed.given[1] < len(self._given),
        )
        hints = evidence.hints
        if count and not hints and self._is_right_alone(blamed):
            hints = (_PASSES_ALONE.format(blamed.number),)
        return evidence._replace(failing_case=case, hints=hints)

    def _rerun(self, given: bytes, setup: str = "") -> tuple[Run, bytes]:
        judge, settings = self._judge, self._judge.problem.settings
        launch = judge.program.prepare(judge.sandbox, self._interpreter, given, setup)
        limits = launch.limits
        # Tracing has its own cost, which mustn't end the run any sooner.
        seconds = _ENDLESS_SECONDS if self._verdict == "TLE" else limits.cpu_seconds + 1
        limits = limits._replace(cpu_seconds=seconds, memory_mib=limits.memory_mib + 64)
        stdin = b"" if settings.input_file else given
        run, output = judge.sandbox.run(
            launch._replace(limits=limits), stdin, settings.output_file
        )
        return run, output or b""

    def _trace(self) -> list[_Read]:
        """Nothing, unless the traced run fails as the real one did."""
        log = self._judge.sandbox.keep("reads", b"")
        setup = setup_call("read_tracer", log, self._judge.problem.settings.input_file)
        run, output = self._rerun(self._given, setup)
        self._error = _last_line(run.stderr)
        rows = map(bytes.split, Path(log).read_bytes().split(b"\n")[:-1])
        reads = [_Read(int(a), int(b), int(c), float(d)) for a, b, c, d in rows]
        if self._verdict == "WA":
            alike = output == self._output
        elif self._verdict == "RE":
            alike = bool(run.exit_code) and not run.exceeded and output == self._output
        else:
            # A case is to blame for the time only if most of it was spent there.
            stuck = bool(reads) and reads[-1].seconds < run.cpu_seconds / 2
            alike = bool(run.exceeded) and (stuck or self._verdict != "TLE")
        if not (alike and reads):
            return []
        if run.stopped:  # It had no time to log its end.
            end = self._given.find(b"\n", reads[-1].offset) + 1 or len(self._given)
            reads.append(reads[-1]._replace(site=2, offset=end))
        return reads

    def _last_read(self, reads: Sequence[_Read]) -> int | None:
        """None if all had been read by then, since that tells nothing."""
        wrong_at = -1 if self._verdict != "WA" else self._wrong_at
        later = reads[-1:] if wrong_at == -1 else reads
        read = next(
            (r for r in later if wrong_at is not None and r.written > wrong_at), None
        )
        if read is None or not self._given[read.offset :].strip():
            return None
        return self._given.count(b"\n", 0, read.offset) - 1 if read.offset else None

    def _among_uncounted(self, reads: Sequence[_Read]) -> _Blamed | None:
        """Cases that go on until the input ends, or until a line such as "0"."""
        starts = [read for read in reads if read.site == 0]
        if len(starts) > 1 and all(a.written < b.written for a, b in pairwise(starts)):
            return self._by_output(starts, reads[-1])
        return None

    def _among_counted(self, reads: Sequence[_Read]) -> _Blamed | None:
        starts = [read for read in reads if read.site == 1]
        # A loop such as `[input() for _ in range(3)]` may read a case's first lines.
        printed = (i for i, read in enumerate(starts) if read.written)
        if self._verdict == "WA" and starts and len(starts) % self._count == 0:
            starts = starts[:: len(starts) // self._count]
        else:
            starts = starts[:: next(printed, 1) or 1]
        if not 0 < len(starts) <= self._count:
            return next(filter(None, map(self._by_guess, self._likely_splits())), None)
        if len(starts) > 1 and starts[-1].written > starts[0].written:
            if blamed := self._by_output(starts, reads[-1]):
                return blamed
        return self._by_prefixes([*(read.offset for read in starts), reads[-1].offset])

    def _by_output(self, starts: Sequence[_Read], end: _Read) -> _Blamed | None:
        """For a program that prints each case's answer before it reads on."""
        written = [read.written for read in starts]
        if self._verdict != "WA":
            number = len(starts)
        elif self._wrong_at is None:
            return None
        elif self._output[self._wrong_at :].strip() or len(self._output) not in written:
            number = bisect_right(written, self._wrong_at)
        else:  # The output ends early: blame the first case that printed nothing.
            number = written.index(len(self._output)) + 1
        if number == 0:
            return None
        first, last = [*starts, end._replace(written=len(self._output))][number - 1 :][
            :2
        ]
        return _Blamed(
            number, (first.offset, last.offset), (first.written, last.written)
        )

    def _by_prefixes(self, bounds: Sequence[int]) -> _Blamed | None:
        """Search for the fewest cases that fail. `bounds` are their offsets."""
        passing, failing = 0, len(bounds) - 1
        written = {0: 0, failing: len(self._output)}
        # Most cases print equally many lines, so this is mostly right.
        guess = failing
        if self._wrong_at is not None:
            line = self._output.count(b"\n", 0, self._wrong_at)
            guess = line * failing // count_lines(self._output) + 1
        while failing - passing > 1:
            near = (n for n in (guess - 1, guess) if passing < n < failing)
            number = next(near, (passing + failing) // 2)
            tried = self._try_first(number, bounds)
            if tried is None or time.monotonic() > self._deadline:
                return None
            passes, written[number] = tried
            passing, failing = (number, failing) if passes else (passing, number)
        if failing == 1 and not self._first_case_shows(bounds):
            return None
        given = bounds[passing], bounds[failing]
        return _Blamed(failing, given, (written[passing], written[failing]))

    def _first_case_shows(self, bounds: Sequence[int]) -> bool:
        """With no case that passed, only the lengths tell that there are cases."""
        if self._answer is None or count_lines(self._answer) < self._count:
            return False
        if self._verdict == "WA":
            return self._wrong_at is not None and len(bounds) > 2
        return len(bounds) == 2 and bool(self._given[bounds[1] :].strip())

    def _try_first(self, number: int, bounds: Sequence[int]) -> tuple[bool, int] | None:
        """Whether the first cases pass, and the size of their output.

        None if they don't behave as they do within the whole input, as when the
        "cases" are the lines of a list that is sorted.
        """
        given = self._with_count(number, bounds[0], bounds[number])
        run, output = self._rerun(given)
        if run.exit_code or run.exceeded:
            alike = self._verdict != "WA" and _last_line(run.stderr) == self._error
            return (False, 0) if alike else None
        if count_lines(output) < number:
            return None
        if self._verdict != "WA":
            return (True, len(output)) if self._starts_the_answer(output) else None
        if not self._output.startswith(output.rstrip()):
            return None
        if self._wrong_at is not None:
            return len(output.rstrip()) <= self._wrong_at, len(output)
        answer = self._answer and _first_lines(self._answer, count_lines(output))
        verdict = self._judge.checker.assess(given, output, answer).ruling.verdict
        return None if verdict == "FAIL" else (verdict == "AC", len(output))

    def _starts_the_answer(self, output: bytes) -> bool:
        if self._answer is None or self._judge.checker.path:
            return True
        answer = _first_lines(self._answer, count_lines(output))
        return compare(output, answer, self._judge.problem.settings) is None

    def _likely_splits(self) -> Iterator[list[int]]:
        """For a program that reads all at once: where cases would start, if each had
        equally many lines, or as many as its first line says, give or take a few."""
        lines = self._given.rstrip().split(b"\n")
        offsets = [0, *accumulate(len(line) + 1 for line in lines)]
        each = (len(lines) - 1) // self._count
        for column, extra in [(None, each), *product((0, 1), range(4))]:
            starts = [1]
            while len(starts) <= self._count and starts[-1] < len(lines):
                said = [] if column is None else lines[starts[-1]].split()[column:]
                size = int(said[0]) if said and _COUNT.match(said[0] + b" ") else 0
                starts.append(starts[-1] + max(size + extra, 1))
            if len(starts) > self._count and starts[-1] == len(lines):
                yield [offsets[line] for line in starts]

    def _by_guess(self, bounds: Sequence[int]) -> _Blamed | None:
        """A guess holds only if the case fails in the same way when it runs alone."""
        blamed = self._by_prefixes(bounds) if self._verdict in ("WA", "RE") else None
        if blamed is None:
            return None
        run, output = self._rerun(self._with_count(1, *blamed.given))
        if self._verdict == "RE":
            alike = bool(run.exit_code) and _last_line(run.stderr) == self._error
        else:
            alike = output.split() == self._output[slice(*blamed.written)].split()
        return blamed if alike or self._is_right_alone(blamed) else None

    def _is_right_alone(self, blamed: _Blamed) -> bool:
        if blamed.number == 1 or self._wrong_at is None or self._answer is None:
            return False
        run, alone = self._rerun(self._with_count(1, *blamed.given))
        start, end = blamed.written
        if run.exit_code or len(alone.split()) < len(self._output[start:end].split()):
            return False
        mended = self._output[:start] + alone
        return alone.split() != self._output[start:end].split() and (
            self._starts_the_answer(mended)
        )

    def _with_count(self, count: int, start: int, end: int) -> bytes:
        """An input of the `count` cases that lie between two offsets."""
        heading = self._given[: self._given.index(b"\n") + 1]
        return re.sub(rb"\d+", b"%d" % count, heading, count=1) + self._given[start:end]


def _lines_between(text: bytes, start: int, end: int) -> range:
    first = text.count(b"\n", 0, start)
    return range(first, first + count_lines(text[start:end]))


def _first_lines(text: bytes, lines: int) -> bytes:
    return text if lines >= count_lines(text) else text[: line_start(text, lines)]


def _last_line(stderr: str) -> str:
    return stderr.rstrip().rpartition("\n")[2]
