"""The errors that reach the user as a line or two, never as a traceback."""

import os
from pathlib import Path


def shown_path(path: Path | str) -> str:
    """The path as the user would type it: relative where it is below this folder."""
    try:
        return str(Path(os.path.abspath(path)).relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)


def located(text: str, path: Path | str | None, line: int | None) -> str:
    """`text` behind `file:line:`, the form that editors turn into a link."""
    if path is None:
        return text
    return f"{shown_path(path)}{f':{line}' if line else ''}: {text}"


class OjpackError(Exception):
    """Bad input or usage, with its cause and its remedy."""

    exit_code = 2

    def __init__(
        self,
        cause: str,
        remedy: str,
        path: Path | str | None = None,
        line: int | None = None,
    ) -> None:
        super().__init__(cause, remedy, path, line)
        self.cause = cause
        self.remedy = remedy
        self.path = path
        self.line = line

    def __str__(self) -> str:
        return f"{located(self.cause, self.path, self.line)}\n  {self.remedy}"


class CheckFailed(OjpackError):
    """Sound input that fails a check, such as a bundle too large for its judge."""

    exit_code = 1


def suggestion(word: str, choices: list[str], fallback: str) -> str:
    """A remedy that names the choice nearest to a mistyped word."""
    from difflib import get_close_matches

    nearest = get_close_matches(word, choices, n=1)
    return f"Did you mean {nearest[0]!r}?" if nearest else fallback
