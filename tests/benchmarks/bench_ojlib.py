"""Race ojlib's helpers against PyRival, ac-library-python and sortedcontainers.

Usage: python -m tests.benchmarks.bench_ojlib [HELPER...]

Each run is a fresh process, so PyPy starts cold as it does on a judge. It times the
job alone, without start-up, imports or the making of the input.
"""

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
from pathlib import Path
from statistics import geometric_mean, median

from tests.benchmarks.ojlib_races.race import AREAS, LIBRARIES, Race
from tests.benchmarks.timing import ENVIRONMENT, print_table
from tests.interpreters import PYPY

ROOT = Path(__file__).parents[2]
PYTHONS = {"CPython": sys.executable, "PyPy": PYPY}
WORST_RATIO, MEAN_RATIO = 1.1, 0.7
FEWEST_LAPS, MOST_LAPS = 3, 15


def all_races():
    for area in AREAS:
        module = importlib.import_module(f"tests.benchmarks.ojlib_races.{area}")
        for race in vars(module).values():
            if isinstance(race, type) and issubclass(race, Race) and race.helpers:
                yield race


def run_once(python, race, library, folder):
    paths = [ROOT / "src", sysconfig.get_path("purelib")]
    job = [race.__module__, race.__name__, library, folder / "input"]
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


def ratios_to_peers(runs):
    """Taken within each lap, since a shared machine's speed drifts."""
    return {
        peer: median(a["seconds"] / b["seconds"] for a, b in zip(runs["ojlib"], theirs))
        for peer, theirs in runs.items()
        if peer != "ojlib"
    }


def take_turns(python, race, folder):
    """Each library's runs. The nearer the race is to its target, the more laps."""
    runs = {library: [] for library in LIBRARIES if hasattr(race, library)}
    running = list(runs)
    for lap in range(1, MOST_LAPS + 1):
        for library in running:
            run = run_once(python, race, library, folder)
            runs[library].append(run)
            if run["answer"] != runs["ojlib"][0]["answer"]:
                sys.exit(f"{race.helpers}: the answers of ojlib and {library} differ.")
        ratios = ratios_to_peers(runs)
        worst = max(ratios.values(), default=0)
        if lap >= FEWEST_LAPS and worst < 0.85:
            break
        # A peer that is far behind has shown its answer, and needn't run again.
        running = [n for n in running if ratios.get(n, worst) >= worst / 2]
    return runs


def describe(runs):
    """The table's cells for one interpreter, and the ratio if there is a peer."""

    def figures(library):
        seconds, mib = (median_of(key, runs[library]) for key in ("seconds", "mib"))
        return f"{seconds * 1000:.0f} ms, {mib:.0f} MiB"

    ratios = ratios_to_peers(runs)
    if not ratios:
        return [figures("ojlib"), "no peer", ""], None
    peer = max(ratios, key=ratios.get)
    named = f"{LIBRARIES[peer]} {figures(peer)}"
    return [figures("ojlib"), named, f"{ratios[peer]:.2f}"], ratios[peer]


def rows(races, folder, ratios):
    for race in races:
        for index, shape in enumerate(race.shapes):
            given = race().make(random.Random(index), index)
            # Format 2 keeps no shared references, like input that was parsed.
            (folder / "input").write_bytes(marshal.dumps(given, 2))
            helpers = ", ".join(f"`{name}`" for name in race.helpers.split())
            row = ["" if index else helpers, shape]
            for name, python in PYTHONS.items():
                cells, ratio = describe(take_turns(python, race, folder))
                row += cells
                if ratio is not None:
                    ratios[name][f"{race.helpers} ({shape})"] = ratio
            yield row


def allow_deep_stacks():
    """ac-library-python recurses, and would crash on the usual 8 MiB."""
    _, most = resource.getrlimit(resource.RLIMIT_STACK)
    size = 1 << 29 if most == resource.RLIM_INFINITY else most
    resource.setrlimit(resource.RLIMIT_STACK, (size, most))


def main(names=()):
    races = list(all_races())
    known = [name for race in races for name in race.helpers.split()]
    if unknown := set(names) - set(known):
        sys.exit(f"No race for {', '.join(unknown)}. Choose from: {' '.join(known)}")
    races = [r for r in races if not names or set(names) & set(r.helpers.split())]
    allow_deep_stacks()
    ratios = {name: {} for name in PYTHONS}
    columns = [cell for name in PYTHONS for cell in (name, "Fastest peer", "Ratio")]
    with tempfile.TemporaryDirectory() as folder:
        table = rows(races, Path(folder), ratios)
        print_table("ojlib and its peers", ["Helper", "Input", *columns], table)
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
    main(sys.argv[1:])
