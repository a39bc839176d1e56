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
    flow = code.flow
    rows = set(v.containers(flow.value(row), "list", "set", "dict", "other"))
    if not rows or isinstance(row, ast.Tuple):
        return False
    changes = [s.node for s in flow.stores if rows & flow.value(s.container)]
    for store in flow.stores:
        if flow.value(table) & flow.value(store.container) and store.key:
            if isinstance(code.index.parents[store.node], ast.AugAssign):
                changes.append(store.node)  # `g[v] += [w]` extends the shared list
            elif code.index.loops(store.node):
                # It was a placeholder, if each row is replaced before any is changed.
                if all(store.node.lineno <= change.lineno for change in changes):
                    return False
    return any(
        change.lineno > table.lineno or _is_later(code, change) for change in changes
    )


def _is_later(code: Code, change: ast.AST) -> bool:
    return code.bindings.function_around(change) is not None
