"""Puts the lowered functions, structs and globals together, in the user's order."""

import ast
import re
from itertools import chain, groupby
from pathlib import Path

from ojpack.analysis.values.typed_program import Copy
from ojpack.analysis.values.types import Instance
from ojpack.cpp.code.lines import Line, braced, mapped
from ojpack.cpp.code.literals import comment
from ojpack.cpp.code.names import may_be_macro
from ojpack.cpp.code.warnings import pragmas
from ojpack.cpp.layout.spelling import name_of
from ojpack.cpp.lowering.functions import top_level, write_function
from ojpack.cpp.lowering.state.comments import docstring_lines, heading
from ojpack.cpp.lowering.state.program import Program
from ojpack.cpp.lowering.structs import write_hooks
from ojpack.cpp.runtime.declarations import LITERAL_OR_COMMENT
from ojpack.cpp.widths import integer_types
from ojpack.syntax.mapped_text import MappedText

_BLANK = Line("")


def assembled(program: Program) -> MappedText:
    run = top_level(program)
    spelling = program.spelling
    hooked = 0
    while program.pending or hooked < len(spelling.instances):
        if program.pending:
            write_function(program, program.pending.popleft())
        else:
            write_hooks(program, list(spelling.instances)[hooked])
            hooked += 1
    structs: dict[Instance | Copy, str] = dict(spelling.instances.items())
    structs.update(spelling.frames.items())
    parts = [_struct(program, home, name) for home, name in structs.items()]
    members = [
        *program.constant_lines,
        _BLANK,
        *(Line(f"struct {name};") for name in structs.values()),
        *map(Line, spelling.definitions),
        _BLANK,
        *program.fields[None],
        *_with_banners([*parts, *program.functions[None]]),
        _BLANK,
        *run,
    ]
    lines = [
        Line("template <class Int>"),
        *braced(Line("struct Program"), members, "};"),
    ]
    code = "\n".join(line.text for line in lines)
    bare = LITERAL_OR_COMMENT.sub(lambda found: '"' * (found[0][0] == '"'), code)
    macros = sorted(
        filter(may_be_macro, program.names.written & set(re.findall(r"\w+", bare)))
    )
    integers = integer_types(code, program.traits.operations)
    runs = ", ".join(f"Program<py::{each}>::run" for each in integers)
    return mapped(
        [
            *map(Line, pragmas(bare, program.has_endless_recursion)),
            *(Line(f"#undef {name}") for name in macros),
            *(
                Line(f'using py::operator""{end};')
                for end in ("_s", "_b")
                if f'"{end}' in bare
            ),
            _BLANK,
            *lines,
            _BLANK,
            Line(f"int main() {{ return py::run({runs}); }}"),
        ]
    )


def _struct(
    program: Program, home: Instance | Copy, name: str
) -> tuple[int, list[Line]]:
    node = home.definition if isinstance(home, Instance) else home.node
    above, first = [_BLANK], []
    if isinstance(node, ast.ClassDef) and node not in program.introduced:
        program.introduced.add(node)
        above += heading(program, node)
        if text := ast.get_docstring(node):
            above += docstring_lines(program, node, text)
    if isinstance(home, Copy):
        above.append(
            Line(f"// What `{name_of(node)}` shares with the functions inside it.")
        )
        if isinstance(outer := program.home_of(home), Copy):
            first.append(Line(f"py::Ref<{program.spelling.frame(outer)}> outer;"))
    inner = [*first, *program.fields[home], *_in_order(program.functions[home])]
    statement = program.index.statement(node)
    head = Line(f"struct {name} : py::Object", program.tree.origin(statement))
    return statement.lineno, [*above, *braced(head, inner, "};")]


def _with_banners(parts: list[tuple[int, list[Line]]]) -> list[Line]:
    """Where several modules have functions, each module's stand under its name."""
    ordered = [lines for _, lines in sorted(parts, key=lambda part: part[0])]

    def module(lines: list[Line]) -> str:
        paths = (line.origin.path for line in reversed(lines) if line.origin)
        return Path(next(paths, "")).stem

    sections = [(name, [*group]) for name, group in groupby(ordered, module)]
    result: list[Line] = []
    for name, group in sections:
        if name and len(sections) > 1:
            result += [_BLANK, Line(comment(f" --- {name} ---"))]
        result += chain.from_iterable(group)
    return result


def _in_order(parts: list[tuple[int, list[Line]]]) -> list[Line]:
    return [
        line for _, lines in sorted(parts, key=lambda part: part[0]) for line in lines
    ]
