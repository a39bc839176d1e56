"""Runs a script in a real process, forked from a Python that has only started up.

That takes a fifth of the time of starting one. Where there is no fork, one is started.
"""

import os
import subprocess
import tempfile
from functools import cache
from pathlib import Path

SECONDS = 120
# The parent stays in `serve`. Each child leaves it, and ends as a script does.
_SERVER = f"""
def serve():
    import os, sys, _signal
    while request := os.read(0, 9999):
        script, streams = os.fsdecode(request).split("\\0")
        if child := os.fork():
            status = os.waitpid(child, 0)[1]
            os.write(1, b"%d\\n" % (-(status & 127) or status >> 8))
            continue
        _signal.alarm({SECONDS})
        for number in range(3):
            opened = os.open(os.path.join(streams, str(number)), os.O_RDWR)
            os.dup2(opened, number)
            os.close(opened)
        os.chdir(os.path.dirname(script))
        sys.argv[:] = [os.path.basename(script)]
        if not sys.flags.isolated:
            sys.path[0] = os.getcwd()
        del globals()["serve"]
        globals()["__file__"] = script
        with open(script, "rb") as file:
            return compile(file.read(), script, "exec")
    return ""
exec(serve())
"""


@cache
def _server(command):
    pipe = subprocess.PIPE
    return subprocess.Popen(
        [*command, "-c", _SERVER], stdin=pipe, stdout=pipe, bufsize=0
    )


def run_script(command, script, given=b""):
    """As `subprocess.run([*command, script.name])` does in the script's folder."""
    if not hasattr(os, "fork"):
        return subprocess.run(
            [*command, script.name],
            cwd=script.parent,
            input=given,
            capture_output=True,
            timeout=SECONDS,
        )
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, str(number)) for number in range(3)]
        for stream, data in zip(streams, [given, b"", b""]):
            stream.write_bytes(data)
        server = _server(tuple(command))
        server.stdin.write(os.fsencode(f"{script}\0{folder}"))
        code = int(server.stdout.readline())
        output, errors = (stream.read_bytes() for stream in streams[1:])
    return subprocess.CompletedProcess(command, code, output, errors)
