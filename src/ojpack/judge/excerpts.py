"""Pieces of inputs and outputs, cut to fit and safe to show anywhere."""

from ojpack.judge.comparison import Place

_LINES = 10
_LINES_BEFORE = 4
_LONGEST_MESSAGE = 400


def visible(text: str) -> str:
    """`text` on one line, with control codes and invisible characters spelled out."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def one_line(text: str) -> str:
    """A program's words as a verdict's message."""
    lines = text[: 2 * _LONGEST_MESSAGE].strip().split("\n")
    return _cut(visible(" ".join(map(str.strip, lines))), _LONGEST_MESSAGE)


def excerpt(data: bytes, width: int, focus: Place | None = None) -> str:
    """Numbered lines from the start of `data`, or around `focus`, which is marked."""
    if not data:
        return "(empty)"
    total = data.count(b"\n") + (not data.endswith(b"\n"))
    first = max(0, min(focus.line - _LINES_BEFORE, total - _LINES)) if focus else 0
    last = min(total, first + _LINES)
    digits = len(str(last))
    room = max(width - digits - 4, 20)
    rows = [_left_out(first)] if first else []
    start = _line_start(data, first)
    for line in range(first, last):
        end = data.find(b"\n", start)
        end = len(data) if end < 0 else end
        column = focus.column if focus and line == focus.line else None
        skip = column - room // 2 if column and column > room - 20 else 0
        piece = data[start + skip : min(end, start + skip + 4 * room + 4)]
        text = "..." * (skip > 0) + visible(piece.decode(errors="backslashreplace"))
        mark = " " if column is None else ">"
        rows.append(f"{mark}{line + 1:{digits}} | {_cut(text, room)}")
        start = end + 1
    return "\n".join(rows + ([_left_out(total - last)] if last < total else []))


def both_ends(text: str, width: int, most: int = 40) -> str:
    """The first few and the last lines of what a program said."""
    lines = text.rstrip("\n").split("\n")
    if len(lines) > most + 1:
        head = most // 4
        lines[head : head - most] = [_left_out(len(lines) - most)]
    # A traceback's paths are worth a wrapped line.
    return "\n".join(
        _cut(visible(line[: 4 * width].expandtabs(4)), 3 * width) for line in lines
    )


def _line_start(data: bytes, line: int) -> int:
    start, block = 0, 1 << 14
    while line > (inside := data.count(b"\n", start, start + block)):
        start, line = start + block, line - inside
    for _ in range(line):
        start = data.index(b"\n", start) + 1
    return start


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."


def _left_out(lines: int) -> str:
    return f"... {lines:,} more line{'s' * (lines != 1)}"
