"""The interpreters that the tests judge bundles on."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path


@cache
def find_python(version):
    """The path of CPython `version` ("3.8"), of "pypy3" or "pypy3.11", or None."""
    is_pypy = version.startswith("pypy")
    name = version if is_pypy else f"python{version}"
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv")) / "versions"
    # pyenv's own files come first, since its shims are slow to start.
    candidates = [*sorted(pyenv.glob(f"*/bin/{name}")), shutil.which(name)]
    commands = [[str(path)] for path in candidates if path]
    if shutil.which("py") and not is_pypy:
        commands.append(["py", f"-{version}"])
    for command in commands:
        # A version manager's shim may exist for a Python that isn't active.
        asked = [*command, "-c", "import sys; print(sys.executable)"]
        result = subprocess.run(asked, capture_output=True, text=True)
        if result.returncode == 0:
            return result.stdout.strip()
    return None


MISSING = [name for name in ("3.8", "pypy3") if find_python(name) is None]
CPYTHON_38 = find_python("3.8") or sys.executable
PYPY = find_python("pypy3") or sys.executable
PYPY_311 = find_python("pypy3.11")
_NEWER = (find_python(f"3.{m}") for m in range(20, sys.version_info.minor, -1))
NEWEST = next(filter(None, _NEWER), sys.executable)
JUDGE_PYTHONS = list(dict.fromkeys([CPYTHON_38, NEWEST, PYPY]))
ALL_PYTHONS = list(dict.fromkeys([*JUDGE_PYTHONS, PYPY_311 or PYPY]))

if __name__ == "__main__":
    for name in MISSING:
        print(f"Python {name} is missing: judging on {sys.executable} instead.")
    if MISSING and "--require" in sys.argv:
        sys.exit("CI needs CPython 3.8 and PyPy.")
    print("Judging on", ", ".join(ALL_PYTHONS))
