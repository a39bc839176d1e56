"""How much faster `--optimize` makes script-style solvers."""

import random
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

from tests.benchmarks.timing import ENVIRONMENT, Run, print_table, race
from tests.interpreters import PYPY, find_python

from ojpack.bundler.optimize.passes import optimize
from ojpack.bundler.syntax.mapped_text import MappedText
from ojpack.workspace.target import Target

SCRIPTS = Path(__file__).with_name("fixtures") / "scripts"
ROUNDS = 9


def rows(header, lines):
    return "".join(" ".join(map(str, row)) + "\n" for row in [header, *lines])


def edges(rng, n, m):
    draw = rng.randint
    return rows((n, m), [(draw(1, n), draw(1, n), draw(1, 999)) for _ in range(m)])


def grid(rng, side, walls):
    lines = [
        "".join(rng.choices(".#", (1 - walls, walls), k=side)) for _ in range(side)
    ]
    return rows((side, side), [["..." + line[3:]] for line in lines])


def inputs(scale):
    """{script: its input}. The work grows in proportion to `scale`."""
    rng = random.Random(1)

    def size(full, power=1):
        return max(4, round(full * scale ** (1 / power)))

    items = [(rng.randint(1, 900), rng.randint(1, 10**6)) for _ in range(100)]
    words = ["".join(rng.choices("acgt", k=size(1200, 2))) for _ in range(2)]
    return {
        "binomials": rows([size(400_000)], []),
        "dijkstra": edges(rng, size(50_000), size(150_000)),
        "edit_distance": "\n".join(words),
        "floyd_warshall": edges(rng, size(150, 3), size(3000)),
        "grid_paths": grid(rng, size(1200, 2), 0.05),
        "heavy_input": edges(rng, size(1000), size(400_000)),
        "heavy_output": rows([size(500_000)], []),
        "knapsack": rows((100, size(20_000)), items),
        "maze_search": grid(rng, size(600, 2), 0.2),
        "partitions": rows((size(2200, 2), 10**9 + 7), []),
        "range_queries": edges(rng, size(100_000), size(200_000)),
        "salesman": rows([size(14, 8)], []),
        "sieve": rows([size(1_000_000)], []),
        "union_find": edges(rng, size(100_000), size(200_000)),
    }


def optimized(name):
    program = MappedText.of_file((SCRIPTS / f"{name}.py").read_text(), name)
    return optimize(program, True, name, Target())[0].text


def main():
    pythons = {"CPython 3.11": find_python("3.11") or sys.executable, "PyPy": PYPY}
    ratios = {label: [] for label in pythons}
    table = []
    with tempfile.TemporaryDirectory() as folder:
        given, fast = Path(folder, "input.txt"), Path(folder, "fast.py")
        for name, text in inputs(1).items():
            given.write_text(text)
            fast.write_text(optimized(name))
            table.append([name])
            for label, python in pythons.items():
                runs = {
                    p: Run([python, p], given) for p in (SCRIPTS / f"{name}.py", fast)
                }
                outputs = {
                    subprocess.check_output(
                        run.command, input=text.encode(), env=ENVIRONMENT
                    )
                    for run in runs.values()
                }
                assert len(outputs) == 1, f"{name} prints something else when optimised"
                before, after = race(runs, ROUNDS).values()
                speed_up = 1 / after.ratio_to_first
                ratios[label].append(speed_up)
                table[-1] += [f"{before.seconds * 1000:.0f}", f"{speed_up:.2f}"]
    means = [
        cell for each in ratios.values() for cell in ("", f"{geometric_mean(each):.2f}")
    ]
    header = [cell for label in pythons for cell in (f"{label}, ms", "Speed-up")]
    print_table(
        "Speed-up by --optimize",
        ["Solver", *header],
        [*table, ["Geometric mean", *means]],
    )


if __name__ == "__main__":
    main()
