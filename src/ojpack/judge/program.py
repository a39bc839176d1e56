"""The file under judgement, set up to run as it would on the problem's judge."""

import re
from pathlib import Path

from ojpack.judge.interpreters import Interpreter, find_packages
from ojpack.judge.processes.launch import Launch, Limits
from ojpack.judge.python_commands import (
    setup_call,
    submission_command,
    submission_environment,
)
from ojpack.judge.sandbox import Sandbox
from ojpack.judge.tracebacks import SUBMISSION, Locator
from ojpack.source_map import SourceMap
from ojpack.workspace.files import read_bytes
from ojpack.workspace.problem import Problem


class Program:
    def __init__(
        self,
        problem: Problem,
        file: Path,
        source_map: SourceMap | None,
        source: bytes | None = None,
    ) -> None:
        self._settings = settings = problem.settings
        self._source = read_bytes(file) if source is None else source
        self._environment = submission_environment()
        self._profile = profile = problem.profile
        provided = profile.provided if profile else ()
        self._provided = tuple(name.partition(".")[0] for name in provided)
        self.locator = Locator(source_map, str(file))
        self.limits = Limits(
            settings.time_limit, settings.memory_limit, settings.output_limit
        )

    def prepare(
        self, sandbox: Sandbox, interpreter: Interpreter, given: bytes, setup: str = ""
    ) -> Launch:
        """Put the file alone in an empty folder, with its input if that is a file."""
        files = {SUBMISSION: self._source}
        if self._settings.input_file:
            files[self._settings.input_file] = given
        if self._provided:
            folders = find_packages(interpreter, self._provided).folders
            setup += setup_call("provided", list(self._provided), list(folders))
        command = submission_command(interpreter.executable, SUBMISSION, setup)
        return Launch(command, sandbox.furnish(files), self._environment, self.limits)

    def missing_packages(self, interpreter: Interpreter) -> dict[str, str]:
        """A warning for each provided package that is named here but not installed."""
        if self._profile is None:
            return {}
        return {
            name: f"{self._profile.title} provides {name}, but {interpreter.title} "
            f"here lacks it; run `{interpreter.name} -m pip install {name}`"
            for name in find_packages(interpreter, self._provided).missing
            if re.search(rb"\b%b\b" % re.escape(name.encode()), self._source)
        }

    def with_advice(self, message: str, interpreter: Interpreter) -> str:
        """`message`, with the cause of an exception that the settings explain."""
        if message.startswith("EOFError") and self._settings.input_file:
            return f"{message}: the input is in {self._settings.input_file}"
        if message.startswith("ModuleNotFoundError"):
            for name, advice in self.missing_packages(interpreter).items():
                if f"named {name!r}" in message:
                    return f"{message}: {advice}"
        return message
