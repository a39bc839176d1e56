"""Move top-level code into a function, where its variables are fast locals.

A name that must stay a global is declared so. That keeps the `__qualname__` of a
function or class that moves along, so `repr` and `pickle` see no change.
"""

import ast
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePath

from ojpack.bundler.optimize.bound_names import is_main_guard
from ojpack.bundler.optimize.insertion import first_line, starts_line
from ojpack.bundler.optimize.local_choice import LocalChoice
from ojpack.bundler.optimize.program import Applied, Program, Skipped, listed
from ojpack.bundler.optimize.regions import Region, find_regions, needs_its_annotation
from ojpack.bundler.syntax.literals import String, comments_and_strings
from ojpack.bundler.syntax.mapped_text import Edit, MappedText


def move_into_functions(program: Program) -> Applied:
    regions = list(find_regions(program))
    if not regions:
        raise Skipped("no top-level loop can be moved")
    choice = LocalChoice(program, regions)
    moves, reports = [], []
    reasons: dict[str, list[str]] = defaultdict(list)
    for region in regions:
        bound = [o for o in region.mentions if o.action != "read" and o.is_global]
        names = dict.fromkeys(
            o.name for o in bound if o.scope.kind in ("module", "comprehension")
        )
        kept = {name: why for name in names if (why := choice.why_global(name))}
        for name, why in kept.items():
            reasons[why].append(name)
        if local := [name for name in names if name not in kept]:
            function = program.new_name(_function_name(program, region))
            moves.append((region, function, list(kept)))
            reports.append(f"made {listed(local)} local to `{function}()`")
    reports += [
        f"kept {listed(names)} global ({why})" for why, names in reasons.items()
    ]
    if not moves:
        raise Skipped("; ".join(reports) or "the top-level loops bind no variable")
    edits = _without_annotations(program, {n for _, _, kept in moves for n in kept})
    source = _moved(program, program.source.edited(edits), moves)
    return Applied(program.with_source(source), "; ".join(reports))


def _function_name(program: Program, region: Region) -> str:
    if region.path in (program.solution, None):
        return "main"
    path = PurePath(region.path or "")
    module = path.parent.name if path.stem == "__init__" else path.stem
    return "prepare_" + re.sub(r"\W", "", module, flags=re.ASCII)


def _without_annotations(program: Program, names: set[str]) -> Iterator[Edit]:
    """A name declared global can't be annotated: on PyPy, not even at the top level."""
    for node in filter(program.is_top_level, program.nodes(ast.AnnAssign)):
        if (name := getattr(node.target, "id", None)) not in names:
            continue
        if needs_its_annotation(node):
            raise Skipped(f"the annotation of `{name}` can't be dropped", node)
        start, end = program.positions.start(node), program.positions.end(node)
        if node.value is not None:
            end = program.text.index("=", program.positions.end(node.annotation))
        yield Edit(start, end, f"{name} " if node.value else "pass")


def _moved(
    program: Program, source: MappedText, moves: list[tuple[Region, str, list[str]]]
) -> MappedText:
    """`source` is the program's, with changes within its lines."""
    lines = [
        MappedText(t, (o,)) for t, o in zip(source.text.split("\n"), source.origins)
    ]
    if len(lines) != len(program.positions.lines):
        raise Skipped("the annotation of a global takes several lines")
    in_strings = _lines_inside_strings(program)
    for region, function, kept in reversed(moves):
        first = region.statements[0]
        start, stop = _span(program, region)
        indentation = "    "
        call = [MappedText.generated(f"{function}()")]
        guard = first if is_main_guard(first) and len(region.statements) == 1 else None
        if isinstance(guard, ast.If) and _has_plain_header(program, guard):
            start = guard.lineno - 1
            body_line = program.positions.lines[first_line(guard.body[0]) - 1]
            indentation = body_line[: len(body_line) - len(body_line.lstrip())]
            call = [lines[start], MappedText.generated(f"{indentation}{function}()")]
            body = lines[start + 1 : stop]
        else:
            body = [
                (
                    line
                    if index + 1 in in_strings or not line.text
                    else line._replace(text=indentation + line.text.lstrip("\f"))
                )
                for index, line in enumerate(lines[start:stop], start)
            ]
        header = [f"def {function}():"] + [
            f"{indentation}global {names.rstrip(',')}"
            for names in textwrap.wrap(", ".join(kept), 72, break_long_words=False)
        ]
        gap = MappedText.generated("\n")
        lines[start:stop] = [MappedText.generated("\n".join(header)), *body, gap, *call]
    return MappedText.stacked(lines)


def _has_plain_header(program: Program, guard: ast.If) -> bool:
    line = program.positions.lines[guard.lineno - 1]
    is_one_line = line.partition("#")[0].rstrip().endswith(":")
    return is_one_line and starts_line(program, guard.body[0])


def _span(program: Program, region: Region) -> tuple[int, int]:
    """The region's lines, counted from 0, with the comments that belong to them."""
    lines, origins = program.positions.lines, program.source.origins
    body = program.tree.body
    index = body.index(region.statements[0])
    top = (body[index - 1].end_lineno or 0) if index else 0
    start = first_line(region.statements[0]) - 1
    while start > top and lines[start - 1].startswith("#"):
        above = origins[start - 1]
        if above is None or above.path != region.path:
            break
        start -= 1
    stop = region.statements[-1].end_lineno or 0
    while stop < len(lines) and re.match(r"\s+#", lines[stop]):
        stop += 1
    return start, stop


def _lines_inside_strings(program: Program) -> set[int]:
    line_at = program.positions.line_at
    return {
        line
        for found in comments_and_strings(program.text)
        if isinstance(found, String)
        for line in range(line_at(found.start) + 1, line_at(found.end - 1) + 1)
    }
