"""How much faster `--optimize` makes solutions, and what it does to their memory.

Arguments choose among the Pythons, groups and programs: `pypy natural frog-jumps`.
"""

import filecmp
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

from tests.benchmarks.script_inputs import SCRIPTS
from tests.benchmarks.timing import Run, print_table, race
from tests.interpreters import PYPY, PYPY_311, find_python

GROUPS = {
    "natural": "Natural solutions, on which the passes were tuned",
    "held_out": "Natural solutions that were kept out of the tuning",
    "tuned": "Solutions in the style of accepted ones, kept out of the tuning",
    "scripts": "Top-level scripts",
    "delicate": "Shallow recursion and tables of floats, which a rewrite may harm",
}
PYTHONS = {"pypy": PYPY_311 or PYPY, "cpython": find_python("3.13") or sys.executable}
ROUNDS = int(os.environ.get("OJPACK_ROUNDS", 3))


def programs(group, target):
    """Each one's name, its file, and the arguments that make Python print its input."""
    if group == "scripts":
        for path in sorted(SCRIPTS.glob("*.py")):
            yield path.stem, path, ["-m", "tests.benchmarks.script_inputs", path.stem]
    for path in sorted(SCRIPTS.with_name(group).glob("*/main.py")):
        size = ["small"] * (target == "cpython")
        yield path.parent.name, path, [path.with_name("gen.py"), *size]


def measure(source, generator, target, folder):
    """Seconds as written, then the speed-up, the memory's ratio, and an expert's gain.

    All work is left to other processes, since a child's peak memory starts at ours.
    """
    given, bundle = folder / "input.txt", folder / "bundle.py"
    with given.open("wb") as file:
        subprocess.run([sys.executable, *generator], stdout=file, check=True)
    # Named as it is, the program would be taken for a part of this workspace.
    (folder / "main.py").write_bytes(source.read_bytes())
    options = ["main.py", "--optimize", "--for", target, "-o", bundle]
    command = [sys.executable, "-m", "ojpack", "bundle", *options]
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    files = [source, bundle, *source.parent.glob("expert.py")]
    runs = {
        path: Run([PYTHONS[target], path], given, stdout=folder / f"{path.stem}.out")
        for path in files
    }
    plain, fast, *expert = race(runs, ROUNDS).values()
    is_same = filecmp.cmp(runs[source].stdout, runs[bundle].stdout, shallow=False)
    assert is_same, f"{source} prints something else when optimised"
    gains = [1 / each.ratio_to_first for each in (fast, *expert)]
    return plain.seconds, gains[0], fast.peak_kib / plain.peak_kib, *gains[1:]


def report(group, target, names):
    rows = {}
    for name, source, generator in programs(group, target):
        if name in names or not names:
            with tempfile.TemporaryDirectory() as folder:
                rows[name] = measure(source, generator, target, Path(folder))
    if not rows:
        return
    header = ["Program", "Seconds", "Speed-up", "Memory", "Expert's speed-up"]
    raced = [row for row in rows.values() if len(row) == len(header) - 1]
    means = {"Geometric mean": list(rows.values())}
    if 0 < len(raced) < len(rows):
        means["The same, of those with an expert's version"] = raced
    for title, part in means.items():
        rows[title] = [*map(geometric_mean, zip(*part))]
    version = subprocess.check_output([PYTHONS[target], "-V"], text=True).split()[1]
    print_table(
        f"{GROUPS[group]}: {target} {version}",
        header if raced else header[:-1],
        [[name, *(f"{cell:.2f}" for cell in row)] for name, row in rows.items()],
    )


def main():
    # As written, the deeply recursive programs need it.
    _, most = resource.getrlimit(resource.RLIMIT_STACK)
    stack = 1 << 30 if most == resource.RLIM_INFINITY else min(most, 1 << 30)
    resource.setrlimit(resource.RLIMIT_STACK, (stack, most))
    chosen = set(sys.argv[1:])
    for target in [each for each in PYTHONS if each in chosen] or PYTHONS:
        for group in [each for each in GROUPS if each in chosen] or GROUPS:
            report(group, target, chosen - {*PYTHONS, *GROUPS})


if __name__ == "__main__":
    main()
