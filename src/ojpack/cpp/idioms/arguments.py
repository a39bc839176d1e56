"""Tests of `sys.argv`, by which a template tells a run at home from a judge's run."""

import ast

from ojpack.analysis.names.constants import literal_value
from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import replace


def decide_arguments(index: Index) -> None:
    """A judge gives no arguments. Any use of the program's own name is refused."""
    names = index.nodes(ast.Name, ast.Attribute)
    uses = [each for each in names if index.qualified(each) == "sys.argv"]
    if not all(_only_reads(index, each) for each in uses):
        return
    for use in uses:
        parent = index.parents[use]
        match parent, index.parents[parent]:
            case ast.Call(), ast.Compare() as test if (
                answer := _of_length(test, parent)
            ) is not None:
                replace(index, test, ast.Constant(answer))
            case ast.Call(), _:
                replace(index, parent, ast.Constant(1))
            case ast.Compare(word, [ast.In() | ast.NotIn() as op]), _ if _is_flag(word):
                replace(index, parent, ast.Constant(isinstance(op, ast.NotIn)))
            case (
                ast.Subscript(_, key),
                ast.Compare(_, [ast.Eq() | ast.NotEq() as op], [word]) as test,
            ) if ast.unparse(key) == "-1" and _is_flag(word):
                replace(index, test, ast.Constant(isinstance(op, ast.NotEq)))


def _only_reads(index: Index, use: ast.expr) -> bool:
    match index.parents[use]:
        case ast.Call(function, [_], []):
            return index.is_builtin(function, "len")
        case ast.Subscript(ctx=ast.Load()) | ast.Compare():
            return True
    return False


def _of_length(test: ast.Compare, length: ast.AST) -> bool | None:
    """The answer to a test such as `len(sys.argv) > 1`, so that its branch is dead."""
    sides = [
        ast.Constant(1) if n is length else n for n in (test.left, *test.comparators)
    ]
    answer = literal_value(ast.Compare(sides[0], test.ops, sides[1:]))
    return answer if isinstance(answer, bool) else None


def _is_flag(node: ast.expr) -> bool:
    """A word that can't be the name of the program's file."""
    match node:
        case ast.Constant(str(word)):
            return bool(word) and "." not in word and "/" not in word
    return False
