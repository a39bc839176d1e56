"""A problem's tests: reading the stored ones, choosing among them, storing more."""

import os
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ojpack.errors import OjpackError
from ojpack.workspace.files import detect_encoding, read_bytes, write_whole
from ojpack.workspace.problem import MARKER, Problem

_ANSWER_SUFFIXES = (".out", ".ans")


class Case(NamedTuple):
    """A test. Its input and answer are files, or the bytes of clean ones."""

    name: str
    given: Path | bytes
    answer: Path | bytes | None = None


def clean_text(data: bytes) -> bytes:
    """Text however it was saved, as UTF-8 with LF and no byte-order mark."""
    encoding = detect_encoding(data)
    if encoding != "utf-8":
        data = data.decode(encoding, errors="replace").encode()
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data


def content(source: Path | bytes) -> bytes:
    return source if isinstance(source, bytes) else clean_text(read_bytes(source))


def has_folder(problem: Problem) -> bool:
    """Any file in a problem's folder, such as a second solution, shares its tests."""
    return (problem.folder / MARKER).is_file()


def stored_cases(problem: Problem) -> list[Case]:
    """The tests in `tests/`, samples first, with 2 before 10."""
    folder = problem.folder / "tests"
    if not has_folder(problem):
        return []
    cases = []
    for parent, _, files in os.walk(folder):
        here = Path(parent)
        group = "".join(f"{part}/" for part in here.relative_to(folder).parts)
        parts = [os.path.splitext(file) for file in files if not file.startswith(".")]
        named = {(stem, suffix.lower()): stem + suffix for stem, suffix in parts}
        for (stem, suffix), file in named.items():
            if suffix == ".in":
                found = (named.get((stem, end)) for end in _ANSWER_SUFFIXES)
                answer = next((here / name for name in found if name), None)
                cases.append(Case(group + stem, here / file, answer))
    return sorted(cases, key=_order)


def _order(case: Case) -> tuple[bool, list[str]]:
    pieces = re.split(r"([0-9]+)", case.name)
    padded = [piece.zfill(20) if piece.isdigit() else piece for piece in pieces]
    return not case.name.startswith("sample"), padded


def is_chosen(name: str, patterns: Sequence[str]) -> bool:
    """Whether a test's name, file name or a wildcard is among `patterns`, if any."""
    return not patterns or any(
        pattern == name
        or fnmatchcase(name, pattern)
        or f"/{pattern}".replace("\\", "/").endswith(f"/{name}.in")
        for pattern in patterns
    )


def unused_name(problem: Problem, prefix: str) -> str:
    names = (f"{prefix}-{number}" for number in count(1))
    return next(name for name in names if not _files_named(problem, name))


def check_new_name(problem: Problem, name: str) -> None:
    reserved = re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)", name)
    if reserved or not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise OjpackError(
            f"{name!r} can't be a test's name",
            "Use letters, digits, dots and dashes, such as edge-1.",
        )
    if taken := _files_named(problem, name):
        raise OjpackError(
            "this test exists already", "Choose another name, or delete it.", taken[0]
        )


def store_case(problem: Problem, name: str, given: bytes, answer: bytes | None) -> Path:
    """Write a new test, and return its input file."""
    check_new_name(problem, name)
    folder = problem.folder / "tests"
    # The answer first: an input alone would count as a test that checks nothing.
    if answer is not None:
        write_whole(folder / f"{name}.out", answer)
    write_whole(folder / f"{name}.in", given)
    return folder / f"{name}.in"


def _files_named(problem: Problem, name: str) -> list[Path]:
    folder = problem.folder / "tests"
    files = (folder / f"{name}{suffix}" for suffix in (".in", *_ANSWER_SUFFIXES))
    return [file for file in files if os.path.lexists(file)]
