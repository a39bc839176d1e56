"""New statements, put where they run at the right time and read well."""

import ast
from collections.abc import Iterable

from ojpack.bundler.optimize.program import Program
from ojpack.bundler.syntax.mapped_text import Edit, MappedText


def first_line(statement: ast.stmt) -> int:
    decorators = getattr(statement, "decorator_list", ())
    return min(node.lineno for node in (statement, *decorators))


def can_prepare(program: Program, node: ast.AST) -> bool:
    """Whether code put before its statement runs just before `node`'s expression."""
    around = program.ancestors(node)
    statement, part = next(pair for pair in around if isinstance(pair[0], ast.stmt))
    match statement:
        case ast.If(test=value) | ast.For(iter=value):
            is_elif = program.text.startswith(
                "elif", program.positions.start(statement)
            )
            is_first = part is value and starts_line(program, statement) and not is_elif
        case (
            ast.Expr() | ast.Return() | ast.Assign() | ast.AugAssign() | ast.AnnAssign()
        ):
            is_first = part is statement.value
        case _:
            is_first = False
    breaks_order = (ast.NamedExpr, ast.Yield, ast.YieldFrom, ast.Await)
    return (
        is_first
        and not any(isinstance(inner, breaks_order) for inner in ast.walk(part))
        and not isinstance(program.scope_node(statement), ast.ClassDef)
    )


def _indentation(program: Program, statement: ast.stmt) -> str | None:
    """None unless the statement starts its line."""
    positions = program.positions
    line_start = positions.starts[statement.lineno - 1]
    before = program.text[line_start : positions.start(statement)]
    is_continued = program.text.endswith("\\\n", 0, line_start)
    return None if before.strip() or is_continued else before


def starts_line(program: Program, statement: ast.stmt) -> bool:
    return _indentation(program, statement) is not None


def separator(program: Program, statement: ast.stmt) -> str:
    """What goes between `statement` and a new simple statement beside it."""
    indentation = _indentation(program, statement)
    return "; " if indentation is None else "\n" + indentation


def before(program: Program, statement: ast.stmt, lines: Iterable[str]) -> Edit:
    start = program.positions.start(statement)
    between = separator(program, statement)
    return Edit(start, start, "".join(line + between for line in lines))


def _leading_statements(program: Program) -> list[ast.stmt]:
    """The docstring and the imports, as far as they end their lines."""
    body = program.tree.body
    size = 0
    for index, statement in enumerate(body[:-1]):
        is_docstring = index == 0 and ast.get_docstring(program.tree) is not None
        if not is_docstring and not isinstance(statement, ast.Import | ast.ImportFrom):
            break
        if starts_line(program, body[index + 1]):
            size = index + 1
    return body[:size]


def sys_name(program: Program) -> str:
    """A name for the module `sys` that no scope hides."""
    uses = [found for found in program.scopes.occurrences if found.name == "sys"]
    if not uses and not program.may_be_starred("sys"):
        return "sys"
    leading = _leading_statements(program)
    for statement in leading:
        for alias in statement.names if isinstance(statement, ast.Import) else ():
            name = alias.asname or alias.name
            if alias.name == "sys" and all(
                isinstance(found.statement, ast.Import) and found.node.name == "sys"
                for found in program.scopes.occurrences
                if found.name == name and found.action != "read"
            ):
                return name
    return program.new_name("_sys")


def with_prelude(program: Program, sys: str, definition: str) -> Program:
    """Import `sys` under that name if need be, and put `definition` below it."""
    leading = _leading_statements(program)
    has_import = any(
        (alias.asname or alias.name) == sys
        for statement in leading
        if isinstance(statement, ast.Import)
        for alias in statement.names
    )
    added = (
        [] if has_import else ["import sys" + (f" as {sys}" if sys != "sys" else "")]
    )
    added += ["", "", definition, "", ""] if definition else []
    if not added:
        return program
    lines, origins = program.positions.lines, program.source.origins
    if leading:
        size = leading[-1].end_lineno or 0
    else:
        # Below the header comment, but above the comments on the first statement.
        above = lines[: first_line(program.tree.body[0]) - 1]
        size = above.index("") + 1 if "" in above else len(above)
    pieces = [
        MappedText("\n".join(lines[:size]), origins[:size]),
        MappedText.generated("\n".join(added)),
        MappedText("\n".join(lines[size:]), origins[size:]),
    ]
    return program.with_source(MappedText.stacked(p for p in pieces if p.origins))
