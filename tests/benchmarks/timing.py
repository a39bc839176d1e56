"""CPU times of commands, measured side by side. Needs a Unix system."""

import os
import subprocess
from itertools import chain
from statistics import median
from typing import NamedTuple

# Inherited PYTHON* settings change what is measured; PyPy's nursery varies by host.
ENVIRONMENT = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}
ENVIRONMENT["PYPY_GC_NURSERY"] = "4MB"


class Run(NamedTuple):
    command: list
    stdin: object = os.devnull
    cwd: object = None
    # Called before each run, outside the measured time.
    prepare: object = None
    stdout: object = os.devnull


class Timing(NamedTuple):
    """Medians over the rounds of a race."""

    seconds: float
    ratio_to_first: float
    peak_kib: float


def usage_of(run):
    """CPU seconds and peak KiB of one run and the children that it waited for."""
    if run.prepare:
        run.prepare()
    with open(run.stdin, "rb") as stdin, open(run.stdout, "wb") as stdout:
        process = subprocess.Popen(
            [str(word) for word in run.command],
            stdin=stdin,
            stdout=stdout,
            cwd=run.cwd,
            env=ENVIRONMENT,
        )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, run.command)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss


def cpu_seconds(run):
    return usage_of(run)[0]


def race(runs, rounds):
    """The Timing of each of {name: Run}, taking turns.

    A shared machine's speed drifts, so one lucky run would sway a minimum. Neighbouring
    runs share their luck, and a ratio is taken within each round.
    """
    laps = [list(map(usage_of, runs.values())) for _ in range(rounds)]
    return {
        name: Timing(
            median(lap[index][0] for lap in laps),
            median(lap[index][0] / lap[0][0] for lap in laps),
            median(lap[index][1] for lap in laps),
        )
        for index, name in enumerate(runs)
    }


def print_table(title, header, rows):
    """A Markdown table, ready for the docs."""
    print(f"\n### {title}\n")
    for row in chain([header, ["---"] * len(header)], rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
