"""`with` on an instance of the program's own class, as `try` and `finally`."""

import ast

from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import (
    parsed,
    parsed_expression,
    replace_by_several,
    unused_name,
)

_CLEAN_UP = "try: pass\nfinally: {manager}.__exit__(None, None, None)"


def write_out_contexts(index: Index) -> None:
    exits = [each for each in index.nodes(ast.FunctionDef) if each.name == "__exit__"]
    if not exits or not all(_only_cleans_up(index, each) for each in exits):
        return
    # An inner statement goes first, while the index still knows its parent.
    statements = sorted(index.nodes(ast.With), key=lambda n: -n.lineno)
    for number, statement in enumerate(statements):
        block = statement.body
        for position, item in reversed(list(enumerate(statement.items))):
            source = item.context_expr
            if isinstance(source, ast.Call) and index.callees[source]:  # as `open` is
                block = [ast.copy_location(ast.With([item], block), statement)]
            else:
                name = unused_name(index, f"manager_{number}_{position}")
                block = _managed(name, item, block, statement)
        replace_by_several(index, statement, block)


def _only_cleans_up(index: Index, method: ast.FunctionDef) -> bool:
    """It neither looks at the exception, nor hides it by returning a true value."""
    given = [*method.args.args[1:], *filter(None, [method.args.vararg])]
    results = (n.value for n in ast.walk(method) if isinstance(n, ast.Return))
    return not any(index.defined[each].reads for each in given) and all(
        ast.unparse(each) in ("None", "False") for each in filter(None, results)
    )


def _managed(
    manager: str, item: ast.withitem, block: list[ast.stmt], at: ast.With
) -> list[ast.stmt]:
    entered = f"{manager}_value"
    made, guarded = parsed(f"{manager} = None", at), parsed(
        _CLEAN_UP.format(manager=manager), at
    )
    assert isinstance(made, ast.Assign) and isinstance(guarded, ast.Try)
    made.value, guarded.body = item.context_expr, block
    if item.optional_vars:
        binding = ast.Assign([item.optional_vars], parsed_expression(entered, at))
        guarded.body = [ast.copy_location(binding, at), *block]
    return [made, parsed(f"{entered} = {manager}.__enter__()", at), guarded]
