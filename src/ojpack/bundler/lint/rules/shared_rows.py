"""`[[0] * m] * n`, whose rows are all one list."""

import ast

from ojpack.bundler.lint.code import Code, Traps, quoted
from ojpack.bundler.lint.flow import values as v


def shared_rows(code: Code) -> Traps:
    for product in code.nodes(ast.BinOp):
        match product:
            case ast.BinOp(ast.List([row]), ast.Mult(), count) | ast.BinOp(
                count, ast.Mult(), ast.List([row])
            ) if code.constants.number(count) not in (0, 1):
                if _is_changed_in_place(code, product, row):
                    fresh = quoted(row)[1:-1] + "[:]" * isinstance(row, ast.Name)
                    yield product, (
                        f"every item of {quoted(product)} is the same object, so a "
                        f"change to one shows in all; write `[{fresh} for _ in "
                        f"range({quoted(count)[1:-1]})]`"
                    )


def _is_changed_in_place(code: Code, table: ast.expr, row: ast.expr) -> bool:
    stores = code.flow.stores_into(row, "list", "set", "dict", "other")
    changes = [store.node for store in stores]
    for store in code.flow.stores_into(table):
        if isinstance(code.index.parents[store.node], ast.AugAssign):
            if v.containers(code.flow.value(row), "list", "set"):
                changes.append(store.node)  # `g[v] += [w]` extends the shared list
        elif store.key and code.index.loops(store.node):
            # It was a placeholder, if each row is replaced before any is changed.
            if all(store.node.lineno <= change.lineno for change in changes):
                return False
    return any(
        change.lineno > table.lineno or code.bindings.function_around(change)
        for change in changes
    )
