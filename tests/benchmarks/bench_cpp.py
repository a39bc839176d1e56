"""The translation to C++: how much it covers, how fast it runs, and what it costs.

python -m tests.benchmarks.bench_cpp                  our own programs
python -m tests.benchmarks.bench_cpp coverage FOLDER  real solutions, with tests
python -m tests.benchmarks.bench_cpp speed FOLDER     those with full-size tests
"""

import ast
import filecmp
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import geometric_mean, median

from tests.benchmarks.real_solutions import solutions_in
from tests.benchmarks.timing import Run, print_table, race
from tests.cpp_batch import combined, compiled, outcome_of, translated
from tests.interpreters import PYPY, PYPY_311

from ojpack.errors import OjpackError

FIXTURES = Path(__file__).with_name("fixtures")
EXAMPLES = Path(__file__).parents[2] / "examples" / "library_checker" / "solvers"
PYTHON = PYPY_311 or PYPY
COMPILE = ["g++", "-std=c++20", "-O2"]
ROUNDS = int(os.environ.get("OJPACK_ROUNDS", 3))
BATCH = 30
# A child's peak memory starts at its parent's, so GNU time stands between the two.
MEASURED = ["sh", "-c", 'ulimit -s 1048576; exec time -f %M -o "$0" "$@"']


def uses_only_the_standard_library(path):
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    names = [a.name for n in nodes if isinstance(n, ast.Import) for a in n.names]
    names += [n.module or "" for n in nodes if isinstance(n, ast.ImportFrom)]
    known = {*sys.stdlib_module_names, "__builtin__", "future_builtins", "pypyjit"}
    return all(name.partition(".")[0] in known for name in names)


def coverage(folder):
    """Of the solutions that PyPy runs to their end on their first test."""
    expected, texts, causes = {}, {}, Counter()
    for solution in solutions_in(folder):
        if not uses_only_the_standard_library(solution.path):
            continue
        runs = [outcome_of([PYTHON, solution.path], n, 10) for n in solution.inputs[:2]]
        if runs[0].error:
            continue
        expected[solution.name] = solution, runs
        try:
            texts[solution.name] = translated(solution.path)
        except OjpackError as refusal:
            causes[re.sub(r" \(.*", "", refusal.cause)] += 1
    names, different, unsteady = list(texts), [], 0
    with tempfile.TemporaryDirectory() as scratch:
        for start in range(0, len(names), BATCH):
            batch = names[start : start + BATCH]
            binary = compiled(combined([texts[n] for n in batch]), Path(scratch, "all"))
            for number, name in enumerate(batch):
                solution, runs = expected[name]
                for given, run in zip(solution.inputs, runs):
                    if (
                        run.error != "timeout"
                        and outcome_of([binary, number], given) != run
                    ):
                        if outcome_of([PYTHON, solution.path], given, 10) == run:
                            different.append(name)
                        else:
                            unsteady += 1
                        break
    sizes = median(map(len, texts.values())) / 1000
    row = [len(expected), len(texts), len(different), unsteady, f"{sizes:.1f} KB"]
    header = ["Solutions", "Translated", "Another output", "Random", "Median size"]
    print_table(f"Real solutions in {Path(folder).name}", header, [row])
    print_table("Refusals", ["Cause", "Solutions"], causes.most_common(20))
    if different:
        sys.exit(f"Another output: {', '.join(different)}")


def bundled(source, language, output):
    options = ["--optimize"] * (language != "cpp")
    command = ["-m", "ojpack", "bundle", source.name, "--for", language, *options]
    command = [sys.executable, *command, "-o", output]
    return (
        subprocess.run(command, cwd=source.parent, capture_output=True).returncode == 0
    )


def measure(original, given, scratch):
    """PyPy's seconds, the C++'s speed-up and share of memory, and an expert's lead."""
    source = scratch / "main.py"
    source.write_bytes(original.read_bytes())
    (scratch / "input.txt").write_bytes(given)
    if not bundled(source, "cpp", scratch / "ours.cpp"):
        return None
    assert bundled(source, "pypy", scratch / "bundle.py")
    commands = {"pypy": [PYTHON, scratch / "bundle.py"]}
    for cpp in [scratch / "ours.cpp", *original.parent.glob("expert.cpp")]:
        subprocess.run([*COMPILE, cpp, "-o", scratch / cpp.stem], check=True)
        commands[cpp.stem] = [scratch / cpp.stem]
    runs = {
        name: Run(
            [*MEASURED, scratch / f"{name}.peak", *command],
            scratch / "input.txt",
            stdout=scratch / f"{name}.out",
        )
        for name, command in commands.items()
    }
    pypy, ours, *expert = race(runs, ROUNDS).values()
    for run in runs.values():
        assert filecmp.cmp(run.stdout, runs["pypy"].stdout, shallow=False), original
    peaks = [int((scratch / f"{name}.peak").read_text()) for name in ("ours", "pypy")]
    leads = [ours.seconds / each.seconds for each in expert]
    return pypy.seconds, 1 / ours.ratio_to_first, peaks[0] / peaks[1], *leads


def speed(title, programs):
    rows = {}
    for name, source, given in programs:
        with tempfile.TemporaryDirectory() as scratch:
            try:
                row = measure(source, given, Path(scratch))
            except subprocess.CalledProcessError as failure:
                if PYTHON not in failure.cmd:
                    raise
                continue  # the solution itself fails
        if row:
            rows[name] = row
        else:
            print(f"{name} is refused")
    means = [geometric_mean(row[n] for row in rows.values()) for n in range(3)]
    header = ["Program", "PyPy, s", "Speed-up", "Memory", "Over an expert's time"]
    rows["Geometric mean"] = means
    print_table(title, header, ([n, *(f"{x:.2f}" for x in r)] for n, r in rows.items()))


def own_programs(group):
    for source in sorted((FIXTURES / group).glob("*/main.py")):
        generator = [sys.executable, source.with_name("gen.py")]
        yield source.parent.name, source, subprocess.check_output(generator)


def costs():
    """Of translating, and of compiling, for the programs of about 100 lines."""
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        source, empty = Path(scratch, "main.py"), Path(scratch, "empty.cpp")
        empty.write_text("#include <bits/stdc++.h>\nint main() {}\n")
        paths = sorted(
            FIXTURES.glob("varied/*/main.py"), key=lambda p: p.stat().st_size
        )
        for path in paths[-3:]:

            def edit(path=path):
                """A changed source, so that no cache answers."""
                source.write_text(f"{path.read_text()}\n# {os.urandom(4).hex()}\n")

            def bundling(language, output):
                words = [
                    "bundle",
                    source,
                    "--for",
                    language,
                    "-o",
                    Path(scratch, output),
                ]
                return Run([sys.executable, "-m", "ojpack", *words], prepare=edit)

            runs = {"py": bundling("pypy", "b.py"), "cpp": bundling("cpp", "b.cpp")}
            plain, cpp = race(runs, ROUNDS).values()
            files = (empty, Path(scratch, "b.cpp"))
            runs = {f: Run([*COMPILE, f, "-o", Path(scratch, "b")]) for f in files}
            _, compiling = race(runs, ROUNDS).values()
            extra = f"{cpp.seconds - plain.seconds:.2f}"
            lines = path.read_text().count("\n")
            rows.append(
                [path.parent.name, lines, extra, f"{compiling.ratio_to_first:.2f}"]
            )
    header = ["Program", "Lines", "Seconds more than bundling", "Compiling, over empty"]
    print_table("What translating costs", header, rows)


def examples():
    sizes = []
    paths = sorted(EXAMPLES.glob("*/solution.py"))
    for path in paths:
        try:
            sizes.append(len(translated(path)))
        except OjpackError as refusal:
            print(f"{path.parent.name}: {refusal.cause}")
    row = [len(paths), len(sizes), f"{median(sizes) / 1000:.1f} KB"]
    print_table("The examples", ["Examples", "Translated", "Median size"], [row])


def main():
    match sys.argv[1:]:
        case ["coverage", folder]:
            coverage(folder)
        case ["speed", folder]:
            # The output of a solution that draws random numbers can't be compared.
            everything = solutions_in(folder)
            found = (s for s in everything if b"random" not in s.path.read_bytes())
            speed(
                "Real solutions",
                ((s.name, s.path, max(s.inputs, key=len)) for s in found),
            )
        case chosen:
            for group in ("natural", "varied", "held_out"):
                if group in chosen or not chosen:
                    speed(f"The programs of {group}/", own_programs(group))
            for part in (costs, examples):
                if part.__name__ in chosen or not chosen:
                    part()


if __name__ == "__main__":
    main()
