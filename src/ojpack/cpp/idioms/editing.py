"""Changing a tree in place. New code takes the line of the code that it replaces."""

import ast
import builtins
from collections.abc import Iterable

from ojpack.analysis.names.index import Index


def replace(index: Index, old: ast.AST, new: ast.AST) -> None:
    for node in ast.walk(new):
        if not hasattr(node, "lineno"):
            ast.copy_location(node, old)
    parent = index.parents[old]
    for field, value in ast.iter_fields(parent):
        if value is old:
            setattr(parent, field, new)
        elif isinstance(value, list) and old in value:
            value[value.index(old)] = new


def replace_by_several(index: Index, old: ast.stmt, new: list[ast.stmt]) -> None:
    for _, block in ast.iter_fields(index.parents[old]):
        if isinstance(block, list) and old in block:
            position = block.index(old)
            block[position : position + 1] = new


def remove(index: Index, statement: ast.stmt) -> None:
    replace(index, statement, ast.Pass())


def parsed(code: str, at: ast.AST) -> ast.stmt:
    [statement] = ast.parse(code).body
    for node in ast.walk(statement):
        ast.copy_location(node, at)
    return statement


def parsed_expression(code: str, at: ast.AST) -> ast.expr:
    statement = parsed(code, at)
    assert isinstance(statement, ast.Expr)
    return statement.value


def unused_name(index: Index, name: str) -> str:
    is_taken = any(name == each for _, each in index.symbols)
    return unused_name(index, f"{name}_") if is_taken else name


def define(index: Index, codes: Iterable[str], at: ast.AST) -> None:
    """Put these statements above the program."""
    statements = [parsed(code, at) for code in codes]
    index.tree.body[:0] = statements
    keep_builtins(index, statements)


def keep_builtins(index: Index, new: list[ast.stmt]) -> None:
    """In the new code, `sum` means the builtin even if the program has `sum = 0`."""
    for node in (node for statement in new for node in ast.walk(statement)):
        if isinstance(node, ast.Name) and hasattr(builtins, node.id):
            if node.id in index.global_names or index.starred(node.id):
                name, node.id = node.id, unused_name(index, f"builtin_{node.id}")
                code = f"from builtins import {name} as {node.id}"
                index.tree.body.insert(0, parsed(code, node))
