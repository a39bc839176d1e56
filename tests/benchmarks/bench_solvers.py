"""What modularity costs: each bundle beside a bare start and a hand-written file."""

import runpy
import tempfile
from pathlib import Path

from tests.benchmarks.timing import Run, print_table, race
from tests.interpreters import CPYTHON_38, NEWEST, PYPY

ROOT = Path(__file__).parents[2]
BY_HAND = Path(__file__).with_name("by_hand")
PYTHONS = {"CPython 3.8": CPYTHON_38, "newest CPython": NEWEST, "PyPy": PYPY}
ROUNDS = 60


def rows(by_hand, folder):
    name = by_hand.stem
    generator = runpy.run_path(str(ROOT / "solvers" / name / "gen.py"))
    # Each generator yields its slowest input first.
    case, text = next(generator["worst_cases"]())
    given, empty = folder / "input", folder / "empty.py"
    given.write_text(text)
    empty.touch()
    files = [by_hand, ROOT / "build" / f"{name}.py", empty]
    for label, python in PYTHONS.items():
        runs = {file: Run([python, "-I", "-S", file], given) for file in files}
        hand, bundle, bare = race(runs, ROUNDS).values()
        times = [f"{timing.seconds * 1000:.1f}" for timing in (bare, hand, bundle)]
        yield [f"{name} ({case})", label, *times, f"{bundle.ratio_to_first:.2f}"]


def main():
    with tempfile.TemporaryDirectory() as folder:
        table = [
            row
            for by_hand in sorted(BY_HAND.glob("*.py"))
            for row in rows(by_hand, Path(folder))
        ]
    print_table(
        f"The solvers: CPU ms under `python -I -S`, median of {ROUNDS} runs",
        ["Problem", "Python", "Bare start", "By hand", "Bundle", "Bundle / hand"],
        table,
    )


if __name__ == "__main__":
    main()
