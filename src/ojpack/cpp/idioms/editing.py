"""Changing a tree in place. New code takes the line of the code that it replaces."""

import ast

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
