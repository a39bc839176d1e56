"""The command lines and environments that run a submission or a problem's helper."""

import os
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

SCRIPTS = Path(__file__).with_name("scripts")

# A virtual environment's python.exe only starts this one, as a second process.
OWN_PYTHON: str = (
    getattr(sys, "_base_executable", sys.executable)
    if sys.platform == "win32"
    else sys.executable
)

# FORCE_COLOR would put control codes into tracebacks.
_NOT_INHERITED = ("PYTHON", "PYPY", "FORCE_COLOR")

# `-S` keeps site packages out, but takes `exit` and `quit` with them.
_PREPARE = """\
import builtins, sys, _sitebuiltins
builtins.exit = _sitebuiltins.Quitter("exit", "end of input")
builtins.quit = _sitebuiltins.Quitter("quit", "end of input")
del sys.argv[0]
"""
_RUN = """\
__file__ = __import__("sys").argv[0]
exec(compile(open(__file__, "rb").read(), __file__, "exec"))
"""


def setup_call(script: str, *arguments: object) -> str:
    """Code that calls `install(*arguments)` of one of the scripts."""
    path = ascii(str(SCRIPTS / f"{script}.py"))
    return (
        "script = {}\n"
        f"exec(compile(open({path}, 'rb').read(), {path}, 'exec'), script)\n"
        f"script['install'](*{arguments!a})\n"
    )


def submission_command(python: str, file: str, setup: str = "") -> tuple[str, ...]:
    return (python, "-I", "-S", "-Xutf8", "-c", _starter(setup), file)


def helper_command(
    file: Path, import_paths: Sequence[Path], setup: str = ""
) -> tuple[str, ...]:
    """Run a checker, a brute force or the like. It can import what a solution can."""
    folders = [*map(str, import_paths), *_installed_folders()]
    code = _starter(f"{setup}sys.path[:] = {folders!a}\n")
    return (OWN_PYTHON, "-P", "-S", "-s", "-B", "-Xutf8", "-c", code, str(file))


def _starter(setup: str) -> str:
    return f"exec({_PREPARE + setup!a}, {{}})\n{_RUN}"


@cache
def _installed_folders() -> tuple[str, ...]:
    here = os.getcwd()  # `python -m ojpack` puts it on the path
    folders = [folder for folder in sys.path if folder not in ("", here)]
    folders.append(str(SCRIPTS.parents[2]))  # holds ojlib, however it was installed
    if active := os.environ.get("VIRTUAL_ENV"):
        for pattern in ("lib/*/site-packages", "Lib/site-packages"):
            folders += map(str, Path(active).glob(pattern))
    return tuple(dict.fromkeys(folders))


def submission_environment() -> dict[str, str]:
    inherited = os.environ.items()
    kept = {k: v for k, v in inherited if not k.upper().startswith(_NOT_INHERITED)}
    # PyPy sizes its nursery by the processor's cache, so its peak would vary by host.
    return {**kept, "PYPY_GC_NURSERY": "4MB"}


def helper_environment() -> dict[str, str]:
    """Sets of strings keep one order here, so that a seed repeats its inputs."""
    return {**submission_environment(), "PYTHONHASHSEED": "0"}
