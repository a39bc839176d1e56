"""Writes docs/test-run.svg from a real `ojpack test` run. Needs a Unix system."""

import io
import os
import pty
import re
import sys
from pathlib import Path

from rich.console import Console
from rich.text import Text

COMMAND = ["test", "timus_1663", "--python", "python3", "--python", "pypy3"]
WIDTH = 80


def terminal_output() -> str:
    pieces: list[bytes] = []

    def record(descriptor: int) -> bytes:
        pieces.append(os.read(descriptor, 4096))
        return pieces[-1]

    os.environ.update(COLUMNS=str(WIDTH), TERM="xterm")
    pty.spawn([sys.executable, "-m", "ojpack", *COMMAND], record)
    return b"".join(pieces).decode().replace("\r\n", "\n")


def main() -> None:
    console = Console(record=True, width=WIDTH, file=io.StringIO())
    console.print(Text(f"$ ojpack {' '.join(COMMAND)}", style="bold"))
    console.print(Text.from_ansi(terminal_output().rstrip()))
    picture = console.export_svg(title="ojpack", unique_id="run")
    # The reader's own monospace font will do, and needs no download.
    picture = re.sub(r"(?s)@font-face \{.*?\}", "", picture)
    Path("docs/test-run.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    main()
