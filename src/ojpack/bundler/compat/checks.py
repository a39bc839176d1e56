"""The checks on a finished bundle: it compiles, stands alone and suits its judge."""

import ast
from collections import Counter
from collections.abc import Container

from ojpack.bundler.analysis.module import MAIN
from ojpack.bundler.analysis.standard_library import STANDARD_MODULES
from ojpack.bundler.compat.syntax_level import syntax_needs
from ojpack.bundler.options import Notice
from ojpack.bundler.syntax.mapped_text import MappedText
from ojpack.errors import CheckFailed, OjpackError, shown_path
from ojpack.workspace.profiles import JudgeProfile


def check_standalone(
    code: MappedText, tree: ast.Module, known: Container[str], template: str
) -> None:
    """`known` are the other modules that it may import."""
    for statement in tree.body:
        names = []
        if isinstance(statement, ast.Import):
            names = [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom):
            names = ["." * statement.level + (statement.module or "")]
        for top in (name.partition(".")[0] for name in names):
            if not (top in STANDARD_MODULES or top in known or top == MAIN):
                raise OjpackError(
                    f"the bundle would import {top!r}, which the judge doesn't have",
                    "Import it from the solution, so that it is inlined.",
                    *code.origins[statement.lineno - 1] or (template, None),
                )


def check_syntax(code: MappedText, tree: ast.Module, profile: JudgeProfile) -> None:
    if profile.python is None:
        return
    too_new = [n for n in syntax_needs(code.text, tree) if n.version > profile.python]
    if too_new:
        version, line, construct = min(too_new, key=lambda need: need.line)
        raise OjpackError(
            f"{construct} needs Python {version[0]}.{version[1]}, and "
            f"{profile.title} may run {profile.python[0]}.{profile.python[1]}",
            f"Rewrite it, or raise `python` in [tool.ojpack.judges.{profile.name}].",
            *code.origins[line - 1] or (None, None),
        )


def fits(code: MappedText, profile: JudgeProfile, leeway: float = 1) -> bool:
    limit = profile.source_limit
    return limit is None or len(code.text.encode()) <= limit * leeway


def too_large(code: MappedText, profile: JudgeProfile, entry: str) -> CheckFailed:
    sizes: Counter[str] = Counter()
    for line, origin in zip(code.text.split("\n"), code.origins):
        if origin:
            sizes[origin.path] += len(line.encode()) + 1
    largest = ", ".join(
        f"{shown_path(p)} ({size:,})" for p, size in sizes.most_common(5)
    )
    return CheckFailed(
        f"the bundle is too large: {len(code.text.encode()):,} bytes even when "
        f"compact, and {profile.title} takes {profile.source_limit:,}",
        f"Use less of the largest modules: {largest}.",
        entry,
    )


def pasting_warnings(
    code: MappedText, profile: JudgeProfile, entry: str
) -> list[Notice]:
    pasted = code._replace(text=code.text.replace("\n", "\r\n"))
    if fits(pasted, profile):
        return []
    text = (
        "the bundle fits only with LF line ends; upload the file instead of pasting it"
    )
    return [Notice("warning", text, entry)]
