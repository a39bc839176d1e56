"""Translates many programs, and compiles them as one, since each compile is slow."""

import os
import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from ojpack.cpp.runtime.parts import runtime_for
from ojpack.submission.pipeline import bundle
from ojpack.workspace.problem import load_file

STRICT = ["-std=c++20", "-Wall", "-Werror"]
SANITIZED = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
# GCC defines this itself. It turns off the runtime's pools, which would hide faults.
SANITIZED.append("-D__SANITIZE_ADDRESS__=1")
ENVIRONMENT = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}
# A program ends without freeing what it holds.
ENVIRONMENT["ASAN_OPTIONS"] = "detect_leaks=0"
_BANNER = "// ===== Program =====\n"
_STACK_KIB = 1 << 20
WIDTHS = ["Int64", "Int128", "BigInt"]


class Outcome(NamedTuple):
    """What a program printed, and the name of the exception that ended it, if any."""

    output: bytes
    error: str | None


def translated(path, **settings):
    return bundle(load_file(Path(path)).with_settings(cpp=True, **settings)).text


def translated_source(source):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main.py").write_text(source, "utf-8")
        return translated(Path(folder, "main.py"))


def from_each_width(text):
    """The same C++ file, whose argument says which of `WIDTHS` to start with."""
    program = re.sub(r"int main\(\).*", "", text.partition(_BANNER)[2])
    runs = [f"Program<py::{width}>::run" for width in WIDTHS]
    cases = (
        f"if (atoi(words[1]) == {at}) py::run({', '.join(runs[at:])});\n"
        for at in range(len(runs))
    )
    program += f"int main(int, char** words) {{\n{''.join(cases)}}}\n"
    return runtime_for(program) + program


def combined(texts):
    """One C++ file, whose argument says which of the programs to run."""
    programs = [text.partition(_BANNER)[2] for text in texts]
    spaces = [
        f"namespace program_{number} {{\n{text.replace('int main()', 'int start()')}}}"
        for number, text in enumerate(programs)
    ]
    starts = ", ".join(f"program_{number}::start" for number in range(len(programs)))
    main = (
        f"int (*starts[])() = {{{starts}}};\n"
        "int main(int, char** words) { return starts[atoi(words[1])](); }\n"
    )
    return "\n".join([runtime_for("\n".join(programs)), *spaces, main])


def compiled(text, binary, command=("g++", *STRICT)):
    source = Path(binary).with_suffix(".cpp")
    source.write_text(text, "utf-8")
    done = subprocess.run([*command, source, "-o", binary], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()[:4000]
    return binary


def outcome_of(command, given=b"", seconds=20):
    """With a large stack where the system has a shell to set it."""
    if os.name == "posix":
        command = ["sh", "-c", f'ulimit -s {_STACK_KIB}; exec "$@"', "sh", *command]
    with tempfile.TemporaryDirectory() as folder:
        try:
            done = subprocess.run(
                list(map(str, command)),
                input=given,
                capture_output=True,
                timeout=seconds,
                cwd=folder,
                env=ENVIRONMENT,
            )
        except subprocess.TimeoutExpired:
            return Outcome(b"", "timeout")
    if done.returncode == 0:
        return Outcome(done.stdout, None)
    last = done.stderr.decode(errors="replace").rstrip().rpartition("\n")[2]
    name = last.partition(":")[0].rpartition(".")[2]
    is_exception = name.endswith(("Error", "Exception", "Iteration"))
    return Outcome(done.stdout, name if is_exception else f"exit {done.returncode}")
