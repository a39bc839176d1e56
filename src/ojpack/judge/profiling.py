"""Where a run's time goes, by the user's own files and lines."""

import re
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ojpack.judge.cases import Case
from ojpack.judge.interpreters import Interpreter
from ojpack.judge.judging import Judge
from ojpack.judge.python_commands import setup_call
from ojpack.judge.tracebacks import Locator
from ojpack.source_map import SourceLine

# A short run is repeated until it has given enough samples, or for this long.
_ENOUGH_SAMPLES = 200
_MOST_SECONDS = 2

_FRAME = re.compile(r'^  File "(.+)", line (\d+) in (.+?)\r?$', re.MULTILINE)


class HotLine(NamedTuple):
    place: SourceLine
    function: str
    # Of all samples. A line is charged with the library calls that it makes.
    share: float


class Profile(NamedTuple):
    lines: tuple[HotLine, ...]
    samples: int
    runs: int


def profile(judge: Judge, case: Case, interpreter: Interpreter) -> Profile:
    counts: Counter[tuple[SourceLine, str]] = Counter()
    # Sampling has its own cost, which mustn't end the run any sooner.
    limits = judge.program.limits
    limits = limits._replace(
        cpu_seconds=max(limits.cpu_seconds, 1), memory_mib=limits.memory_mib + 64
    )
    deadline, runs = time.monotonic() + _MOST_SECONDS, 0
    while counts.total() < _ENOUGH_SAMPLES and time.monotonic() < deadline:
        log = judge.sandbox.keep("samples", b"")
        judge.judge(case, interpreter, setup=setup_call("sampler", log), limits=limits)
        samples = Path(log).read_bytes().decode(errors="replace")
        counts.update(innermost_lines(samples, judge.program.locator))
        runs += 1
    total = counts.total()
    lines = (HotLine(*key, count / total) for key, count in counts.most_common())
    return Profile(tuple(lines), total, runs)


def innermost_lines(samples: str, locator: Locator) -> Iterator[tuple[SourceLine, str]]:
    """For each stack in `samples`, the user's innermost line and its function."""
    for stack in samples.split("(most recent call first):"):
        for frame in _FRAME.finditer(stack):
            file, line, function = frame.groups()
            if place := locator.locate(file, int(line)):
                yield place, function
                break
            if file.endswith("threading.py"):  # it only waits for another thread
                break
