"""Runs many small programs in one process of a Python, each with real streams.

This file is also the script of that process, so it must suit every Python.
"""

import atexit
import gc
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import warnings

SECONDS = 120
# An address differs from run to run, and moved code gives a lambda a longer name.
_ADDRESS = r"(?<=<function) \S+ at 0x\w+| at 0x\w+"


def run_batch(python, programs):
    """For each (text, stdin): what it printed, and how it ended."""
    try:
        output = subprocess.run(
            [python, "-I", __file__],
            input=json.dumps(programs).encode(),
            stdout=subprocess.PIPE,
            timeout=SECONDS,
        ).stdout
    except subprocess.TimeoutExpired as expired:
        output = expired.output or b""
    results = [tuple(json.loads(line)) for line in output.splitlines()]
    if len(results) < len(programs):
        culprit = programs[len(results)][0]
        raise AssertionError(f"{python} crashed or hung on:\n{culprit}")
    return results


def _ending(error):
    if isinstance(error, SystemExit):
        return f"exit {error.code}"
    # An optimised program may raise UnboundLocalError in its place.
    return "NameError" if isinstance(error, NameError) else type(error).__name__


def _run(text, given):
    for descriptor, content in enumerate([given, ""]):
        with tempfile.TemporaryFile() as file:
            file.write(content.encode())
            file.seek(0)
            os.dup2(file.fileno(), descriptor)
    options = {"encoding": "utf-8", "newline": "\n", "closefd": False}
    sys.stdin = sys.__stdin__ = open(0, **options)  # noqa: SIM115
    sys.stdout = sys.__stdout__ = stdout = open(1, "w", **options)  # noqa: SIM115
    variables, endings = {"__name__": "__main__"}, []
    threading.excepthook = lambda failure: endings.append(_ending(failure.exc_value))
    try:
        exec(text, variables)
    except BaseException as error:
        endings.append(_ending(error))
    for thread in threading.enumerate():
        if thread is not threading.main_thread():
            thread.join()
    atexit._run_exitfuncs()
    atexit._clear()
    for stream in (sys.stdout, stdout):
        if not getattr(stream, "closed", False):
            stream.flush()
    with open(1, "rb", closefd=False) as file:
        file.seek(0)
        printed = re.sub(_ADDRESS, "", file.read().decode())
    # A finaliser that runs from here on has nowhere to print.
    sys.stdout = None
    variables.clear()
    if "__del__" in text:
        gc.collect()
    return printed, endings


def _serve():
    programs, limit = json.load(sys.stdin), sys.getrecursionlimit()
    warnings.simplefilter("ignore")
    sys.unraisablehook = lambda failure: None
    with open(os.dup(1), "w") as results:
        for text, given in programs:
            print(json.dumps(_run(text, given)), file=results, flush=True)
            sys.setrecursionlimit(limit)
            gc.enable()


if __name__ == "__main__":
    _serve()
