"""Printing values while you work. A submission has no trace of it."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

_TEXTS: "dict[object, tuple[str, ...]]" = {}


def debug(
    *values: object, _site: "tuple[str, int, tuple[str, ...]] | None" = None
) -> None:
    """Print the line, and each argument's expression and value, to stderr.

    `ojpack bundle` removes the calls, arguments and all, and `--debug` keeps them.
    Takes O(size of the values).

    >>> from contextlib import redirect_stderr
    >>> with redirect_stderr(sys.stdout):
    ...     debug(2 + 3, _site=("solution.py", 7, ("2 + 3",)))
    solution.py:7: 2 + 3 = 5
    """
    file, line, texts = _site or _find_call(sys._getframe(1))
    stars = [index for index, text in enumerate(texts) if text.startswith("*")]
    if stars:
        # Whatever the starred arguments and those between them gave is one list.
        start, after = stars[0], len(texts) - stars[-1] - 1
        stop = len(values) - after
        values = (*values[:start], list(values[start:stop]), *values[stop:])
        joined = ", ".join(texts[start : len(texts) - after])
        texts = (*texts[:start], joined, *texts[len(texts) - after :])
    if len(texts) != len(values):
        texts = ("",) * len(values)
    shown = ", ".join(map(_describe, texts, values))
    print(f"{file}:{line}: {shown}".rstrip(), file=sys.stderr, flush=True)


def _describe(text: str, value: object) -> str:
    shown = repr(value)
    if "\n" in text:
        text = " ".join(text.split())
    if text in ("", shown):
        return shown
    if (
        isinstance(value, str)
        and text.lstrip("fFrR")[:1] in ("'", '"')
        and text[-1] in "'\""
    ):
        return value  # a label
    return f"{text} = {shown}"


def _find_call(frame: "FrameType") -> "tuple[str, int, tuple[str, ...]]":
    """The place and the arguments' text of the call that `frame` is making."""
    import ast
    import linecache
    import os

    path, line = frame.f_code.co_filename, frame.f_lineno
    key = (path, line, frame.f_code, frame.f_lasti)
    if key not in _TEXTS:
        source = "".join(linecache.getlines(path, frame.f_globals))
        # Python 3.11 knows a call's columns; before that, only its line.
        positions = list(getattr(frame.f_code, "co_positions", list)())
        end = positions[frame.f_lasti // 2][1::2] if positions else (None, None)
        known = {**frame.f_globals, **frame.f_locals}
        try:
            nodes = list(ast.walk(ast.parse(source)))
        except SyntaxError:  # the file was edited while the program ran
            nodes = []
        calls = [node for node in nodes if isinstance(node, ast.Call)]
        calls = [
            call for call in calls if (call.end_lineno, call.end_col_offset) == end
        ] or [
            call
            for call in calls
            if call.lineno <= line <= (call.end_lineno or 0)
            and (
                known.get(getattr(call.func, "id", "")) is debug
                or getattr(call.func, "attr", "") == "debug"
            )
        ]
        arguments = calls[0].args if len(calls) == 1 else []
        _TEXTS[key] = tuple(ast.get_source_segment(source, a) or "" for a in arguments)
    return os.path.basename(path), line, _TEXTS[key]
