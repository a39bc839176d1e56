"""Tests of Python's version, which a template for Python 2 and 3 has."""

import ast
import operator

from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import parsed_expression, replace

_MAJOR = 3
_NUMBERS = {
    "sys.version_info.major": _MAJOR,
    "sys.version_info.minor": 11,
    "sys.version_info.micro": 11,
}
_SIGNS_OF_PYPY = (("PyPy", "sys.version"), ("__pypy__", "sys.builtin_module_names"))
_TESTS = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}


def decide_versions(index: Index) -> None:
    for node in index.nodes(ast.If):
        if (answer := _answer(index, node.test)) is not None:
            node.body = (node.body if answer else node.orelse) or [
                ast.copy_location(ast.Pass(), node)
            ]
            node.test, node.orelse = ast.copy_location(ast.Constant(True), node), []
    for part in index.nodes(ast.Attribute):
        if number := _NUMBERS.get(index.qualified(part) or ""):
            replace(index, part, ast.Constant(number))
    for cut in index.nodes(ast.Subscript):
        match index.qualified(cut.value), cut.slice:
            case "sys.version_info", ast.Slice(
                None, ast.Constant(int(count)), None
            ) if (0 <= count <= 3):
                numbers = tuple(_NUMBERS.values())[:count]
                replace(index, cut, parsed_expression(repr(numbers), cut))
    for test in index.nodes(ast.Compare):
        if _asks_for_pypy(index, test):
            replace(index, test, ast.Constant(isinstance(test.ops[0], ast.In)))


def _asks_for_pypy(index: Index, test: ast.Compare) -> bool:
    match test:
        case ast.Compare(ast.Constant(word), [ast.In() | ast.NotIn()], [whole]):
            match whole:
                case ast.Call(ast.Attribute(text, "lower"), [], []):
                    return (word, index.qualified(text)) == ("pypy", "sys.version")
            return (word, index.qualified(whole)) in _SIGNS_OF_PYPY
    return False


def _answer(index: Index, test: ast.expr) -> bool | None:
    match test:
        case ast.Compare(left, [op], [ast.Constant(int(major))]) if type(op) in _TESTS:
            match left:
                case ast.Subscript(version, ast.Constant(0)) | ast.Attribute(
                    version, "major"
                ):
                    if index.qualified(version) == "sys.version_info":
                        return bool(_TESTS[type(op)](_MAJOR, major))
    return None
