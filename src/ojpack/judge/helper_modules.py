"""Calling a problem's `checker.py` or `gen.py`, which live in their own process."""

import os
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, BinaryIO

from ojpack.errors import OjpackError
from ojpack.judge.excerpts import one_line
from ojpack.judge.processes.launch import UNLIMITED, Launch, Limits, Starter
from ojpack.judge.processes.supervision import Run, Supervised, WallClock
from ojpack.judge.python_commands import SCRIPTS, helper_command, helper_environment
from ojpack.judge.verdicts import describe_exit
from ojpack.workspace.problem import Problem

_POLL_SECONDS = 0.05
_MEMORY_MIB = 2048
_OUTPUT_MIB = 1024


class BrokenHelper(OjpackError):
    """A checker, generator or brute force failed, so the solution is not to blame."""

    def __init__(
        self,
        role: str,
        fault: str,
        path: Path,
        line: int | None = None,
        trace: str = "",
        given: bytes | None = None,
    ) -> None:
        cause = f"the {role} broke: {one_line(fault)}"
        super().__init__(cause, f"Fix {path.name} and run again.", path, line)
        self.trace = trace
        # The input that it broke on.
        self.given = given


def helper_limits(problem: Problem) -> Limits:
    settings = problem.settings
    return Limits(
        settings.helper_time_limit,
        max(settings.memory_limit, _MEMORY_MIB),
        max(settings.output_limit, _OUTPUT_MIB),
    )


def describe_helper_end(run: Run, limits: Limits) -> str:
    if run.exceeded in ("time", "waiting"):
        return f"it didn't finish in {limits.cpu_seconds:g} s"
    if run.exceeded == "memory":
        return f"it took more than {limits.memory_mib:g} MiB"
    if run.exceeded == "output":
        return f"it wrote more than {limits.output_mib:g} MiB"
    return f"it {describe_exit(run.exit_code)}"


class HelperModule:
    """The methods of `scripts/module_server.py`, with a limit on each call."""

    def __init__(
        self, starter: Starter, problem: Problem, path: Path, role: str
    ) -> None:
        self._starter, self._problem = starter, problem
        self.path, self._role = path, role
        self._limits = helper_limits(problem)
        self._connection: _Connection | None = None

    def start(self) -> "_Connection":
        """Load the module, unless it is still running."""
        if self._connection is None:
            launch = Launch(
                helper_command(SCRIPTS / "module_server.py", ()),
                self._problem.folder,
                helper_environment(),
                self._limits._replace(cpu_seconds=UNLIMITED),
            )
            self._connection = _Connection(self._starter, launch)
            folders = list(map(str, self._problem.import_paths))
            try:
                self.call("load", str(self.path), folders)
            except BrokenHelper:
                self.close()
                raise
        return self._connection

    def call(self, method: str, *arguments: object) -> Any:
        connection = self.start()
        try:
            reply = connection.ask((method, arguments), self._limits.cpu_seconds)
        except KeyboardInterrupt:
            self.close()  # or the next call would get this one's reply
            raise
        if isinstance(reply, Run):
            self.close()
            fault = describe_helper_end(reply, self._limits)
            raise BrokenHelper(self._role, fault, self.path, trace=reply.stderr)
        succeeded, value = reply
        if not succeeded:
            fault, line, trace = value
            raise BrokenHelper(self._role, fault, self.path, line, trace)
        return value

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None


class _Connection:
    def __init__(self, starter: Starter, launch: Launch) -> None:
        (their_input, requests), (replies, their_output) = os.pipe(), os.pipe()
        self._requests = os.fdopen(requests, "wb")
        self._replies: SimpleQueue[tuple[bool, Any]] = SimpleQueue()
        try:
            self._server = Supervised(starter, launch, their_input, their_output)
        finally:
            os.close(their_input)
            os.close(their_output)
        Thread(
            target=self._listen, args=[os.fdopen(replies, "rb")], daemon=True
        ).start()

    def _listen(self, pipe: BinaryIO) -> None:
        import pickle

        with pipe, suppress(EOFError, pickle.UnpicklingError):
            while True:
                self._replies.put(pickle.load(pipe))

    def ask(self, request: object, seconds: float) -> tuple[bool, Any] | Run:
        """The reply, or else how the server ended."""
        import pickle

        with suppress(OSError):  # a server that has died is found below
            pickle.dump(request, self._requests)
            self._requests.flush()
        clock, used_before = WallClock(seconds), UNLIMITED
        while True:
            with suppress(Empty):
                return self._replies.get(timeout=_POLL_SECONDS)
            if run := self._server.poll(0):
                return run
            used_before = min(used_before, self._server.usage.cpu_seconds)
            used = self._server.usage.cpu_seconds - used_before
            if used > seconds or clock.is_up(used):
                return self._server.stop("time")

    def close(self) -> None:
        self._server.close()
        with suppress(OSError):
            self._requests.close()
