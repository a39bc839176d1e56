"""Lets the user's own files find their helpers, and a debugger its terminal."""

from __future__ import annotations

import site
import sys


def debug_at(terminal: str) -> None:
    """The program's input is on stdin, so the debugger's commands can't be."""

    def stop_here(*_: object, **__: object) -> None:
        import pdb

        debugger = pdb.Pdb(stdin=commands, stdout=sys.stderr)
        debugger.use_rawinput = False
        debugger.set_trace(sys._getframe(1))

    commands = open(terminal)  # noqa: SIM115 (it stays open to the end)
    sys.breakpointhook = stop_here


def install(folders: list[str], beside_ojpack: list[str], terminal: str | None) -> None:
    sys.dont_write_bytecode = True
    sys.path[:0] = folders
    site.main()
    sys.path += beside_ojpack
    if terminal:
        debug_at(terminal)
