"""Looking up the rows of a table before a loop, and not in each of its rounds."""

import ast
import re
from collections.abc import Iterator
from contextlib import contextmanager

from ojpack.cpp.code.names import cpp_name
from ojpack.cpp.code.unused import mark
from ojpack.cpp.code.values import Effect, Value, called
from ojpack.cpp.layout.invariants import invariant_rows
from ojpack.cpp.lowering.state.body import Body

_WORDS = {"+": "plus", "-": "minus"}


@contextmanager
def hoisting_rows(body: Body, loop: ast.AST) -> Iterator[None]:
    """A missing row is an empty one, so its IndexError comes only when it is used."""
    outer, made = body.hoisted, {}
    body.hoisted = dict(outer)
    # A handler could tell that IndexError from an error in the next subscript.
    if not (program := body.program).catches_errors:
        analyses = program.variables, program.closures, program.purity
        for row in invariant_rows(body.copy, loop, *analyses):
            if row not in outer:
                if (text := ast.unparse(row)) not in made:
                    made[text] = _looked_up(body, row, text)
                body.hoisted[row] = made[text]
    try:
        yield
    finally:
        body.hoisted = outer


def _looked_up(body: Body, row: ast.Subscript, text: str) -> Value:
    table: ast.expr = row
    keys: list[ast.expr] = []
    while isinstance(table, ast.Subscript):
        keys.insert(0, table.slice)
        table = table.value
    type_ = body.copy.type_of(row)
    lookup = called("py::row", body.values([table, *keys]), type_)
    words = (_WORDS.get(each, each) for each in re.findall(r"\w+|[-+]", text))
    name = body.fresh_name(cpp_name("_".join(words)))
    body.emit(f"{mark(name)}auto {name} = {lookup.text};", Effect.READS)
    return Value(name, type_, is_atom=True)
