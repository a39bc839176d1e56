"""Holding a program to its limits. It is polled, which works on every system."""

import os
import sys
import time
from collections import deque
from collections.abc import Callable
from typing import Literal, NamedTuple

from ojpack.judge.processes.launch import MIB, Exit, Launch, Starter, Usage
from ojpack.judge.processes.pipes import Drain, KeptEnds

POLL_SECONDS = 0.01
# On Unix most small tests end before the first look, which then costs nothing.
_FIRST_POLL_SECONDS = POLL_SECONDS if sys.platform == "win32" else 0.04

Excess = Literal["time", "waiting", "memory", "output"]


class Run(NamedTuple):
    exit_code: int
    cpu_seconds: float
    wall_seconds: float
    memory_mib: float
    exceeded: Excess | None
    # Whether the judge ended it, so that its figures are lower bounds.
    stopped: bool
    stderr: str


def new_starter() -> Starter:
    if sys.platform == "win32":
        from ojpack.judge.processes.windows import WindowsStarter

        return WindowsStarter()
    else:
        from ojpack.judge.processes.posix import PosixStarter

        return PosixStarter()


class WallClock:
    """Tells a program that sleeps or waits from one that a busy machine slows down."""

    _WINDOW_SECONDS = 1.0
    _IDLE_SHARE = 0.015

    def __init__(self, cpu_limit: float) -> None:
        now = time.monotonic()
        self._idle_deadline = now + cpu_limit + 1
        self._deadline = now + 10 * cpu_limit + 10
        self._readings = deque([(now, 0.0)])

    def is_up(self, cpu_seconds: float, active: bool = False) -> bool:
        """`active` says that the program has lately shown some other sign of life."""
        now = time.monotonic()
        readings = self._readings
        readings.append((now, cpu_seconds))
        while now - readings[1][0] >= self._WINDOW_SECONDS:
            readings.popleft()
        then, used = readings[0]
        idle = not active and cpu_seconds - used < self._IDLE_SHARE * (now - then)
        return now > (self._idle_deadline if idle else self._deadline)


class Supervised:
    """A program under its limits. Leaving the `with` block ends its whole tree."""

    def __init__(
        self,
        starter: Starter,
        launch: Launch,
        stdin: int,
        stdout: int,
        output_size: Callable[[], int] = int,
        stderr: int | None = None,
    ) -> None:
        """Without a descriptor for `stderr`, its start and its end are kept."""
        self.usage = Usage(0, 0)
        self.run: Run | None = None
        self._limits, self._free_mib = launch.limits, launch.free_mib
        self._output_size = output_size
        self._kept = KeptEnds()
        self._drain = Drain(self._kept)
        self._started = time.monotonic()
        try:
            errors = self._drain.inlet if stderr is None else stderr
            self._process = starter.start(launch, (stdin, stdout, errors))
        finally:
            os.close(self._drain.inlet)

    def __enter__(self) -> "Supervised":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self.run is None:
            self._process.abandon()

    def poll(self, seconds: float = POLL_SECONDS) -> Run | None:
        """Wait a moment, and stop the program if it is past a limit."""
        if self.run is None:
            if ended := self._process.wait(seconds):
                return self._finish(ended, stopped=False)
            self._note(self._process.usage())
            if excess := self._excess(self._limits.cpu_stop):
                return self.stop(excess)
        return self.run

    def wait(self) -> Run:
        clock = WallClock(self._limits.cpu_seconds)
        run = self.poll(_FIRST_POLL_SECONDS)
        while run is None:
            if clock.is_up(self.usage.cpu_seconds):
                return self.stop("waiting")
            run = self.poll()
        return run

    def stop(self, reason: Excess | None = None) -> Run:
        return self.run or self._finish(self._process.kill(), True, reason)

    def _note(self, usage: Usage) -> None:
        counted = usage.cpu_seconds, usage.memory_mib - self._free_mib
        self.usage = Usage(*map(max, self.usage, counted))

    def _excess(self, cpu_limit: float) -> Excess | None:
        if self._output_size() > self._limits.output_mib * MIB:
            return "output"
        if self.usage.memory_mib > self._limits.memory_mib:
            return "memory"
        return "time" if self.usage.cpu_seconds > cpu_limit else None

    def _finish(self, ended: Exit, stopped: bool, reason: Excess | None = None) -> Run:
        self._note(ended.usage)
        self._drain.finish()
        self.run = Run(
            exit_code=ended.code,
            cpu_seconds=self.usage.cpu_seconds,
            wall_seconds=time.monotonic() - self._started,
            memory_mib=self.usage.memory_mib,
            exceeded=self._excess(self._limits.cpu_seconds) or reason,
            stopped=stopped,
            stderr=self._kept.text(),
        )
        return self.run
