"""A subclass of `int` with a salted hash, which guards a dict against hacks."""

import ast

from ojpack.analysis.names.index import Index
from ojpack.analysis.values.typed_program import TypedProgram
from ojpack.cpp.idioms.editing import parsed, remove, replace
from ojpack.cpp.idioms.salted_keys import salt_obstacle
from ojpack.cpp.layout.timing import may_run


def drop_salt(index: Index) -> None:
    """The runtime salts every hash itself."""
    classes = [n for n in index.nodes(ast.ClassDef) if _is_salted_int(index, n)]
    uses = [name for class_ in classes for name in _uses(index, class_)]
    is_used = any(may_run(index, name) for name in uses)
    obstacle = salt_obstacle(TypedProgram(index), classes) if is_used else None
    for class_ in classes:
        replace(index, class_, parsed(f"{class_.name} = int", class_))
    if obstacle:
        raise obstacle


def _uses(index: Index, class_: ast.ClassDef) -> list[ast.Name]:
    return [n for n in index.defined[class_].reads if not index.holds(class_, n)]


def _is_salted_int(index: Index, class_: ast.ClassDef) -> bool:
    return (
        len(class_.bases) == 1
        and index.is_builtin(class_.bases[0], "int")
        and all(map(_only_salts, class_.body))
        and not any(_is_tested_for(index, name) for name in _uses(index, class_))
    )


def _only_salts(statement: ast.stmt) -> bool:
    match statement:
        case ast.FunctionDef("__init__", _, [ast.Pass() | ast.Expr()]):
            return "print" not in ast.unparse(statement)
        case ast.FunctionDef("__hash__") | ast.Expr(ast.Constant()) | ast.Pass():
            return True
    return ast.unparse(statement) == "__slots__ = ()"


def _is_tested_for(index: Index, name: ast.Name) -> bool:
    parent = index.parents[name]
    is_argument = isinstance(parent, ast.Call) and index.is_builtin(
        parent.func, "isinstance"
    )
    return is_argument or isinstance(parent, ast.Compare)


def drop_unread_salts(index: Index) -> None:
    """A random number that nothing reads would still paste the whole generator."""
    names = index.nodes(ast.Name, ast.Attribute)
    uses = [
        n for n in names if any(str(m).startswith("random.") for m in index.meanings(n))
    ]
    statements = [index.statement(use) for use in uses]
    if all(_is_unread_draw(index, each) for each in statements):
        for statement in dict.fromkeys(statements):
            remove(index, statement)


def _is_unread_draw(index: Index, statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign([ast.Name() as name], ast.Call(_, arguments, [])):
            inside = (node for each in arguments for node in ast.walk(each))
            is_constant = not any(isinstance(node, ast.Name) for node in inside)
            return is_constant and not index.symbol(name).reads
    return False
