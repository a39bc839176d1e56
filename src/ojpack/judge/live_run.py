"""Running a submission on the user's own input, with its output shown as it comes."""

import codecs
import os
import re
import sys
from collections.abc import Callable
from stat import S_ISREG

from ojpack.judge.cases import clean_text
from ojpack.judge.interpreters import Interpreter
from ojpack.judge.processes.launch import UNLIMITED, Limits
from ojpack.judge.processes.pipes import Drain
from ojpack.judge.processes.supervision import Run, Supervised
from ojpack.judge.program import Program
from ojpack.judge.sandbox import Sandbox, read_output
from ojpack.judge.tracebacks import Locator, TracebackRewriter
from ojpack.workspace.settings import Settings

Show = Callable[[str], None]

# The limits aren't enforced here, but a runaway still mustn't take the machine.
_LEAST_MEMORY_CAP_MIB = 2048
_LINE_BY_LINE = "sys.stdout.reconfigure(line_buffering=True)\n"
_LINES = re.compile(r"[^\n]*\n|[^\n]+")


class _Relay:
    """A sink that shows a stream as text, with its tracebacks rewritten."""

    def __init__(self, show: Show, locator: Locator) -> None:
        self._show = show
        self._decoder = codecs.getincrementaldecoder("utf-8")("backslashreplace")
        self._rewriter = TracebackRewriter(locator)
        self._held = ""

    def __call__(self, chunk: bytes) -> None:
        text = self._held + self._decoder.decode(chunk, final=not chunk)
        self._held, shown = "", []
        for line in _LINES.findall(text):
            if line.endswith("\n"):
                rewritten = self._rewriter.rewrite(line.rstrip("\r\n"))
                shown += [f"{new}\n" for new in rewritten]
            elif chunk and len(line) < 4096 and (line[0] == " " or line[-1] == "\r"):
                self._held = line  # maybe half a line of a traceback, and no prompt
            else:
                shown.append(line)
        self._show("".join(shown))


def run_live(
    program: Program, interpreter: Interpreter, settings: Settings, show: Show
) -> tuple[Run, bytes | None]:
    """Run on this process's stdin. Returns the run and the problem's output file.

    `show` gets stderr, and stdout too where that is a terminal, in one order.
    """
    sandbox = Sandbox()
    try:
        stdin, given = sys.stdin.fileno(), b""
        if settings.input_file or (_stdin_is_a_file() and not settings.interactive):
            given = clean_text(sys.stdin.buffer.read())
            file = sandbox.keep("stdin", b"" if settings.input_file else given)
            stdin = os.open(file, os.O_RDONLY)
        at_terminal = sys.stdout.isatty()
        setup = _LINE_BY_LINE if at_terminal else ""
        memory_cap = max(2 * settings.memory_limit, _LEAST_MEMORY_CAP_MIB)
        launch = program.prepare(sandbox, interpreter, given, setup)
        launch = launch._replace(limits=Limits(UNLIMITED, memory_cap, UNLIMITED))
        drain = Drain(_Relay(show, program.locator))
        stdout = drain.inlet if at_terminal else sys.stdout.fileno()
        try:
            with Supervised(
                sandbox.starter, launch, stdin, stdout, stderr=drain.inlet
            ) as running:
                run = running.wait()
        finally:
            os.close(drain.inlet)
            if stdin != sys.stdin.fileno():
                os.close(stdin)
        drain.finish(None)
        if settings.output_file:
            return run, read_output(launch.folder / settings.output_file)
        return run, None
    finally:
        sandbox.close()


def _stdin_is_a_file() -> bool:
    return S_ISREG(os.fstat(sys.stdin.fileno()).st_mode)
