"""Race ojlib's helpers against other libraries and against plain Python.

Usage: python -m tests.benchmarks.bench_ojlib [--rounds N] [HELPER...]

Each run is a fresh process, so PyPy starts cold as it does on a judge. It times the
job alone, without start-up, imports or the making of the input. A short job is
repeated in its process, as often for each library, until the quicker of ojlib and its
best rival takes 0.2 s, or the slower 1 s.
"""

import argparse
import importlib
import json
import marshal
import os
import random
import resource
import subprocess
import sys
import sysconfig
import tempfile
from math import ceil
from pathlib import Path
from statistics import geometric_mean, median

from tests.benchmarks.ojlib_races.race import AREAS, LIBRARIES, Race
from tests.benchmarks.timing import ENVIRONMENT, print_table
from tests.interpreters import PYPY, PYPY_311

ROOT = Path(__file__).parents[2]
PYTHONS = {"PyPy": PYPY_311 or PYPY, "CPython": sys.executable}
WORST_RATIO, MEAN_RATIO = 1.1, 0.7
LEAST_SECONDS, LONG_SECONDS = 0.2, 1


def all_races():
    for area in AREAS:
        module = importlib.import_module(f"tests.benchmarks.ojlib_races.{area}")
        for race in vars(module).values():
            if isinstance(race, type) and issubclass(race, Race) and race.helpers:
                yield race


def run_once(python, race, library, repeats, folder):
    paths = [ROOT / "src", sysconfig.get_path("purelib")]
    job = [race.__module__, race.__name__, library, str(repeats), folder / "input"]
    subprocess.run(
        [python, "-m", "tests.benchmarks.ojlib_races.race", *job, folder / "result"],
        cwd=ROOT,
        env={
            **ENVIRONMENT,
            "PYTHONPATH": os.pathsep.join(map(str, paths)),
            "PYTHONPYCACHEPREFIX": str(folder),
        },
        check=True,
    )
    return json.loads((folder / "result").read_text())


def median_of(key, runs):
    return median(run[key] for run in runs)


def ratios_to_rivals(runs):
    """Taken within each lap, since a shared machine's speed drifts."""
    return {
        rival: median(
            a["seconds"] / b["seconds"] for a, b in zip(runs["ojlib"], theirs)
        )
        for rival, theirs in runs.items()
        if rival != "ojlib"
    }


def run_lap(python, race, libraries, repeats, folder):
    lap = {name: run_once(python, race, name, repeats, folder) for name in libraries}
    for library, run in lap.items():
        if run["answer"] != lap["ojlib"]["answer"]:
            sys.exit(f"{race.helpers}: the answers of ojlib and {library} differ.")
    return lap


def take_turns(python, race, rounds, folder):
    """Each library's runs: as many for each, whoever leads."""
    libraries = [name for name in LIBRARIES if getattr(race, name, None)]
    repeats, laps = 1, []
    while len(laps) < (rounds if len(libraries) > 1 else 1):
        lap = run_lap(python, race, libraries, repeats, folder)
        seconds = {name: run["seconds"] for name, run in lap.items()}
        # Only the fastest rival counts, so one far behind another needn't run again.
        ours = seconds.pop("ojlib")
        best = min(seconds.values(), default=ours)
        libraries = ["ojlib", *(name for name in seconds if seconds[name] < 2 * best)]
        too_short = min(LEAST_SECONDS / min(ours, best), LONG_SECONDS / max(ours, best))
        if laps or too_short <= 1:
            laps.append(lap)
        else:
            repeats = ceil(repeats * 1.4 * too_short)
    return {name: [lap[name] for lap in laps] for name in libraries}


def describe(runs):
    """The table's cells for one interpreter, and the ratio if there is a rival."""

    def figures(library):
        seconds, mib = (median_of(key, runs[library]) for key in ("seconds", "mib"))
        seconds /= runs[library][0]["repeats"]
        return f"{seconds * 1000:.0f} ms, {mib:.0f} MiB"

    ratios = ratios_to_rivals(runs)
    if not ratios:
        return [figures("ojlib"), "no rival", ""], None
    rival = max(ratios, key=ratios.get)
    named = f"{LIBRARIES[rival]} {figures(rival)}"
    return [figures("ojlib"), named, f"{ratios[rival]:.2f}"], ratios[rival]


def rows(races, rounds, folder, ratios):
    for race in races:
        for index, shape in enumerate(race.shapes):
            given = race().make(random.Random(index), index)
            # Format 2 keeps no shared references, like input that was parsed.
            (folder / "input").write_bytes(marshal.dumps(given, 2))
            helpers = ", ".join(f"`{name}`" for name in race.helpers.split())
            row = ["" if index else helpers, shape]
            for name, python in PYTHONS.items():
                cells, ratio = describe(take_turns(python, race, rounds, folder))
                row += cells
                if ratio is not None:
                    ratios[name][f"{race.helpers} ({shape})"] = ratio
            yield row


def allow_deep_stacks():
    """ac-library-python recurses, and would crash on the usual 8 MiB."""
    _, most = resource.getrlimit(resource.RLIMIT_STACK)
    size = 1 << 29 if most == resource.RLIM_INFINITY else most
    resource.setrlimit(resource.RLIMIT_STACK, (size, most))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", metavar="HELPER")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    names = options.names
    races = list(all_races())
    known = [name for race in races for name in race.helpers.split()]
    if unknown := set(names) - set(known):
        sys.exit(f"No race for {', '.join(unknown)}. Choose from: {' '.join(known)}")
    races = [r for r in races if not names or set(names) & set(r.helpers.split())]
    allow_deep_stacks()
    ratios = {name: {} for name in PYTHONS}
    columns = [cell for name in PYTHONS for cell in (name, "Fastest rival", "Ratio")]
    with tempfile.TemporaryDirectory() as folder:
        table = rows(races, options.rounds, Path(folder), ratios)
        print_table("ojlib and its rivals", ["Helper", "Input", *columns], table)
    for name, found in ratios.items():
        if found:
            print(
                f"\n{name}: geometric mean {geometric_mean(found.values()):.2f} "
                f"(target {MEAN_RATIO}) and worst {max(found.values()):.2f} "
                f"(target {WORST_RATIO}) over {len(found)} races."
            )
        for race, ratio in found.items():
            if ratio > WORST_RATIO:
                print(f"Missed on {name}: {race} takes {ratio:.2f}.")


if __name__ == "__main__":
    main()
