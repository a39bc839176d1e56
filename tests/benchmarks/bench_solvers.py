"""What modularity costs: each bundle beside a bare start and a hand-written file."""

import runpy
import tempfile
from pathlib import Path
from statistics import median

from tests.benchmarks.timing import Run, cpu_seconds, print_table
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
    files = [empty, by_hand, ROOT / "build" / f"{name}.py"]
    for label, python in PYTHONS.items():
        runs = [Run([python, "-I", "-S", file], given) for file in files]
        rounds = [list(map(cpu_seconds, runs)) for _ in range(ROUNDS)]
        times = [f"{median(seconds) * 1000:.1f}" for seconds in zip(*rounds)]
        # At 10 ms one lucky run sways a minimum; neighbouring runs share their luck.
        ratio = median(bundle / hand for _, hand, bundle in rounds)
        yield [f"{name} ({case})", label, *times, f"{ratio:.2f}"]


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
