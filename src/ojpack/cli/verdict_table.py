"""Verdicts at the terminal: a row as each test ends, then what went wrong."""

import os
import shutil
import sys
from collections.abc import Sequence
from textwrap import indent

import click

from ojpack.cli.messages import printable, tell
from ojpack.judge.excerpts import visible
from ojpack.judge.interpreters import Interpreter
from ojpack.judge.outcomes import Outcome
from ojpack.judge.verdicts import Result
from ojpack.workspace.problem import Problem

_COLOURS = {"AC": "green", "WA": "red", "RE": "red", "FAIL": "magenta"}
_FAILURES_IN_FULL = 3
# A judge's machine may well be a third slower.
_CLOSE_TO_THE_LIMIT = 0.75


def text_width() -> int:
    """The room for inputs and outputs, which stand indented."""
    return max(shutil.get_terminal_size((100, 24)).columns - 4, 40)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def paint(text: str, colour: str | None = None, bold: bool = False) -> str:
    """Printable `text`, in colour where `show` finds a terminal."""
    if os.environ.get("NO_COLOR") or not (colour or bold):
        return printable(text)
    return click.style(printable(text), fg=colour, bold=bold or None)


def paint_verdict(verdict: str, width: int = 0) -> str:
    return paint(verdict.ljust(width), _COLOURS.get(verdict, "yellow"), bold=True)


class Progress:
    """One line on a terminal's stderr, which the next overwrites."""

    def __init__(self) -> None:
        self._enabled = sys.stderr.isatty()
        self._length = 0

    def show(self, text: str) -> None:
        if self._enabled and (text or self._length):
            text = visible(text)[: text_width()]
            sys.stderr.write(f"\r{text:{self._length}}\r")
            sys.stderr.flush()
            self._length = len(text)

    def clear(self) -> None:
        self.show("")


class VerdictTable:
    """With `quiet`, standard output is left to another format."""

    def __init__(self, quiet: bool = False, every_stderr: bool = False) -> None:
        self._quiet, self._every_stderr = quiet, every_stderr
        self._name_width = 0
        self._tables = 0
        self.progress = Progress()

    def show(self, *painted: str) -> None:
        """Lines beside the table, which go to stderr when it is quiet."""
        self.progress.clear()
        click.echo("\n".join(painted), err=self._quiet)

    def begin(
        self, problem: Problem, interpreter: Interpreter, names: Sequence[str]
    ) -> None:
        self._settings = settings = problem.settings
        self._name_width = min(max([18, *map(len, names)]), 40)
        self._tables += 1
        if not self._quiet:
            limits = f"{settings.time_limit:g} s, {settings.memory_limit:g} MiB"
            title = paint(visible(problem.name), bold=True)
            self.show(
                "\n" * (self._tables > 1)
                + f"{title} on {interpreter.title} ({limits})",
                f"  {'test':{self._name_width}}  verdict  {'time':>8}{'memory':>18}",
            )

    def add(self, result: Result) -> None:
        if self._quiet:
            return
        at_least = ">" if result.stopped and result.verdict == "TLE" else ""
        time = f"{at_least}{result.cpu_seconds:.2f} s"
        cells = [
            f"  {visible(result.test):{self._name_width}}",
            paint_verdict(result.verdict, 7),
            f"{time:>8} {_share(result.cpu_seconds / self._settings.time_limit)}",
            f"{result.memory_mib:7.1f} MiB "
            + _share(result.memory_mib / self._settings.memory_limit),
        ]
        if result.verdict != "AC" or not result.checked:
            cells.append(printable(result.message))
        self.show("  ".join(cells))

    def end(self, results: Sequence[Result]) -> None:
        failures = [result for result in results if result.verdict != "AC"]
        in_full = [] if self._quiet else failures[:_FAILURES_IN_FULL]
        if self._every_stderr:
            in_full = [result for result in results if result.sections]
        for result in in_full:
            self.explain(result)
        if not self._quiet:
            summary = _summary(results, len(failures))
            if len(failures) > len(in_full):
                summary += "; see another failure in full with --only TEST"
            colour = "red" if failures else "green"
            self.show("\n" * bool(in_full) + paint(summary, colour))

    def explain(self, result: Result) -> None:
        heading = f"{paint_verdict(result.verdict)} on {visible(result.test)}"
        details = printable(indent(result.details, "  "))
        self.show("", f"{heading}: {printable(result.message)}", details)

    def unjudged(self, problem: Problem, reason: str) -> None:
        text = f"{visible(problem.name)} was not judged: {reason}"
        if self._quiet:
            tell("warning", text)
        else:
            self._tables += 1
            self.show("\n" * (self._tables > 1) + paint(text, "yellow"))

    def conclude(self, outcomes: Sequence[Outcome]) -> None:
        """The last line of a report on several problems."""
        if self._quiet or len(outcomes) < 2:
            return
        others = [visible(o.problem) for o in outcomes if o.exit_code]
        summary = (
            f"{len(outcomes) - len(others)} of {len(outcomes)} problems are accepted"
        )
        if others:
            summary += f"; not {', '.join(others)}"
        self.show("", paint(summary, "red" if others else "green", bold=True))


def _share(part: float) -> str:
    colour = "red" if part > 1 else "yellow" if part > _CLOSE_TO_THE_LIMIT else None
    return paint(f"{part:4.0%}", colour)


def _summary(results: Sequence[Result], failures: int) -> str:
    tests = counted(len(results), "test")
    if failures:
        return f"{failures} of {tests} failed"
    unchecked = sum(not result.checked for result in results)
    if unchecked == len(results):
        return f"{tests} kept to the limits, but had no answer to check"
    return f"{tests} passed" + f", {unchecked} with no answer to check" * bool(
        unchecked
    )
