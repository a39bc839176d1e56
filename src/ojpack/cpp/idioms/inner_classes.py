"""A class inside `main`, whose methods use the variables of `main`."""

import ast

from ojpack.analysis.names.index import Index, Symbol
from ojpack.cpp.idioms.editing import parsed, replace_by_several
from ojpack.cpp.layout.closures import Closures
from ojpack.cpp.layout.timing import runs_once


def share_with_inner_classes(index: Index) -> None:
    """A method reaches no frame, but a function that runs once can use globals."""
    holders = dict.fromkeys(map(index.code_around, index.nodes(ast.ClassDef)))
    for function in (each for each in holders if isinstance(each, ast.FunctionDef)):
        captured = Closures(index).captured
        shared = [
            symbol
            for symbol in index.symbols.values()
            if symbol in captured and symbol.scope.node is function
        ]
        is_top_level = index.parents[function] is index.tree
        if shared and is_top_level and runs_once(index, function.body[0]):
            if all(_can_be_global(index, each) for each in shared):
                _make_global(index, function, [each.name for each in shared])


def _can_be_global(index: Index, symbol: Symbol) -> bool:
    """It is no parameter, and no global, builtin or other `nonlocal` has its name."""
    namesakes = (n for n in index.symbols.values() if n.name == symbol.name)
    return not any(
        isinstance(write.node, ast.arg) for write in symbol.writes
    ) and not any(
        each.is_global or each.is_assigned_outside or _holds_class(index, each)
        for each in namesakes
        if each is not symbol
    )


def _holds_class(index: Index, symbol: Symbol) -> bool:
    """Whether its function may get global variables too."""
    classes = index.nodes(ast.ClassDef)
    return any(index.code_around(each) is symbol.scope.node for each in classes)


def _make_global(index: Index, function: ast.FunctionDef, names: list[str]) -> None:
    for statement in index.nodes(ast.Nonlocal):
        if index.holds(function, statement):
            moved = [name for name in statement.names if name in names]
            kept = [name for name in statement.names if name not in names]
            new: list[ast.stmt] = [ast.Global(moved)] * bool(moved)
            new += [ast.Nonlocal(kept)] * bool(kept)
            replace_by_several(
                index, statement, [ast.copy_location(n, statement) for n in new]
            )
    start = ast.get_docstring(function) is not None
    function.body.insert(start, parsed(f"global {', '.join(names)}", function))
