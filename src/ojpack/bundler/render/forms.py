"""The flat and the embedded form, each through its template."""

import ast
from collections.abc import Mapping
from typing import NamedTuple

from ojpack.bundler.analysis.module import Module, Program
from ojpack.bundler.link.emit.sections import Section
from ojpack.bundler.link.linker import Linked
from ojpack.bundler.load.simplify.compact import any_reads_docstrings, compact
from ojpack.bundler.load.simplify.doctests import without_doctests
from ojpack.bundler.load.statement_edits import docstring_of, last_line
from ojpack.bundler.options import Form
from ojpack.bundler.render.templates import Templates
from ojpack.bundler.syntax.mapped_text import MappedText


class Draft(NamedTuple):
    """A whole bundle, before it is optimised and formatted."""

    form: Form
    code: MappedText
    # The source of each embedded module, by its label.
    embedded: Mapping[str, MappedText]


def render_flat(
    linked: Linked, templates: Templates, header: Mapping[str, object], is_compact: bool
) -> Draft:
    keep = any_reads_docstrings(section.code.text for section in linked.sections)
    sections = [
        Section(module, _shortened(module, code, is_compact, keep))
        for module, code in linked.sections
    ]
    variables = {
        **header,
        "docstring": linked.docstring.text,
        "imports": linked.imports.text,
        "sections": [
            {
                "module": "solution" if module.is_solution else module.name,
                "is_solution": module.is_solution,
                "source": code.text,
            }
            for module, code in sections
        ],
    }
    pieces = [linked.docstring, linked.imports, *(section.code for section in sections)]
    return Draft("flat", templates.render("flat.py.j2", variables, pieces), {})


def _shortened(
    module: Module, code: MappedText, is_compact: bool, keep_docstrings: bool
) -> MappedText:
    if is_compact and not module.is_solution:
        return compact(code, keep_docstrings).stripped()
    if module.name.partition(".")[0] == "ojlib" and not keep_docstrings:
        return without_doctests(code)
    return code


def render_embedded(
    program: Program,
    templates: Templates,
    header: Mapping[str, object],
    is_compact: bool,
) -> Draft:
    helpers = [module for module in program.modules.values() if not module.is_solution]
    sources = {module.label: module.source for module in helpers}
    if is_compact:
        keep = any_reads_docstrings(m.source.text for m in program.modules.values())
        sources = {label: compact(source, keep) for label, source in sources.items()}
    literals = [_as_literal(source) for source in sources.values()]
    prologue, solution = _split_prologue(program.solution)
    variables = {
        **header,
        "docstring": prologue.text,
        "modules": [
            {
                "name": module.name,
                "file": module.label,
                "is_package": module.is_package,
                "literal": literal.text,
            }
            for module, literal in zip(helpers, literals)
        ],
        "solution": solution.text,
    }
    pieces = [prologue, *literals, solution]
    return Draft(
        "embedded", templates.render("embedded.py.j2", variables, pieces), sources
    )


def keeps_everything(module: Module, node: ast.AST) -> bool:
    return True


def _split_prologue(solution: Module) -> tuple[MappedText, MappedText]:
    """The docstring and `from __future__` imports, which must come first; the rest."""
    end = 0
    for statement in solution.tree.body:
        is_future = (
            isinstance(statement, ast.ImportFrom) and statement.module == "__future__"
        )
        if is_future or statement is docstring_of(solution.tree):
            end = last_line(statement)
    rest = solution.lines(end + 1, len(solution.positions.lines))
    return solution.lines(1, end).stripped(), rest.stripped()


def _as_literal(source: MappedText) -> MappedText:
    text = source.text.replace("\\", "\\\\").replace("'''", r"\'\'\'")
    if not text.strip():
        return MappedText.generated('""')
    if not text.endswith("\n"):
        return _as_literal(MappedText.stacked([source, MappedText.generated("")]))
    return MappedText(f"'''\\\n{text}'''", (None, *source.origins[:-1], None))
