"""What every system's way of running a program takes and returns."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Protocol

MIB = 1 << 20
UNLIMITED = float("inf")


class Limits(NamedTuple):
    cpu_seconds: float
    memory_mib: float
    output_mib: float

    @property
    def cpu_stop(self) -> float:
        """A run goes on past its limit for a while, to show how far over it is."""
        return self.cpu_seconds + min(self.cpu_seconds, 1)


class Launch(NamedTuple):
    command: tuple[str, ...]
    folder: Path
    environment: Mapping[str, str]
    limits: Limits
    # Whether a `python -c` command may run in a fork of a waiting interpreter.
    may_fork: bool = False
    # The judge's options among those of `command`, which a fork has to share.
    flags: tuple[str, ...] = ()
    # Set where the system can. The default is roomy, for a checker or a brute force.
    stack_mib: float = 256
    # Whether the program is kept from raising it.
    stack_is_fixed: bool = False
    # Memory that doesn't count: that of the idle interpreter, on some judges.
    free_mib: float = 0


class Usage(NamedTuple):
    cpu_seconds: float
    memory_mib: float


class Exit(NamedTuple):
    # Negative for a signal.
    code: int
    usage: Usage


class Process(Protocol):
    """A running program, with all that it starts."""

    def wait(self, seconds: float) -> Exit | None:
        """How it ended, if it does so in time. Its whole tree is then gone."""

    def usage(self) -> Usage: ...

    def kill(self) -> Exit: ...

    def abandon(self) -> None:
        """End it from any state, such as after Ctrl-C in the midst of `wait`."""


class Starter(Protocol):
    def start(self, launch: Launch, streams: tuple[int, int, int]) -> Process:
        """Start a program on copies of the descriptors for stdin, stdout and stderr."""

    def close(self) -> None: ...
