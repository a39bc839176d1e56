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
import time
from pathlib import Path
from statistics import geometric_mean

from tests.benchmarks.ojlib_races.race import AREAS, LIBRARIES, Race
from tests.benchmarks.timing import ENVIRONMENT, print_table
from tests.interpreters import PYPY

ROOT = Path(__file__).parents[2]
PYTHONS = {"CPython": sys.executable, "PyPy": PYPY}
WORST_RATIO, MEAN_RATIO = 1.1, 0.7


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


def best_runs(python, race, folder):
    """Each library's quickest run, taking turns. The closer the race, the more runs."""
    best = {}
    running = [library for library in LIBRARIES if hasattr(race, library)]
    deadline = time.monotonic() + 5
    for lap in range(1, 10):
        for library in running:
            run = run_once(python, race, library, folder)
            best[library] = min(best.get(library, run), run, key=lambda r: r["seconds"])
            if run["answer"] != best["ojlib"]["answer"]:
                sys.exit(f"{race.helpers}: the answers of ojlib and {library} differ.")
        own = best["ojlib"]["seconds"]
        peer = min((best[n]["seconds"] for n in best if n != "ojlib"), default=0)
        is_close = 0.95 * peer < own < 1.5 * peer and time.monotonic() < deadline
        if lap >= 2 and not is_close:
            break
        # A peer that is far behind has shown its answer, and needn't run again.
        cut = min(1.25 * peer, 3 * own)
        running = [n for n in best if n == "ojlib" or best[n]["seconds"] < cut]
    return best


def describe(best):
    """The table's cells for one interpreter, and the ratio if there is a peer."""

    def figures(run):
        return f"{run['seconds'] * 1000:.0f} ms, {run['mib']:.0f} MiB"

    own = best.pop("ojlib")
    if not best:
        return [figures(own), "no peer", ""], None
    peer = min(best, key=lambda library: best[library]["seconds"])
    ratio = own["seconds"] / best[peer]["seconds"]
    named = f"{LIBRARIES[peer]} {figures(best[peer])}"
    return [figures(own), named, f"{ratio:.2f}"], ratio


def rows(races, folder, ratios):
    for race in races:
        for index, shape in enumerate(race.shapes):
            given = race().make(random.Random(index), index)
            # Format 2 keeps no shared references, like input that was parsed.
            (folder / "input").write_bytes(marshal.dumps(given, 2))
            helpers = ", ".join(f"`{name}`" for name in race.helpers.split())
            row = ["" if index else helpers, shape]
            for name, python in PYTHONS.items():
                cells, ratio = describe(best_runs(python, race, folder))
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
