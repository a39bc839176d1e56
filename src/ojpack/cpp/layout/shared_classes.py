"""A `class` statement that runs twice makes two classes, which are one in the C++."""

import ast

from ojpack.analysis.names.index import Index
from ojpack.analysis.values.typed_program import TypedProgram
from ojpack.analysis.values.types import Class
from ojpack.cpp.layout.spelling import defaults_of
from ojpack.cpp.layout.timing import runs_once

_PLAIN = (ast.Constant, ast.Tuple, ast.BinOp, ast.UnaryOp)


def changing_member(program: TypedProgram, class_: ast.ClassDef) -> ast.AST | None:
    """A class variable or a default that may differ between those classes."""
    index = program.index
    if runs_once(index, class_):
        return None
    values: list[ast.expr] = []
    for statement in class_.body:
        match statement:
            case ast.FunctionDef():
                values += defaults_of(statement).values()
            case ast.Assign([ast.Name("__slots__")]):
                pass
            case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value):
                values.append(value)
            case ast.Expr() | ast.Pass() | ast.AnnAssign() | ast.ClassDef():
                pass
            case _:
                return statement
    for node in index.nodes(ast.Attribute):
        if isinstance(node.ctx, ast.Store):
            for copy in program.copies:
                match copy.type_of(node.value):
                    case Class(definition) if definition is class_:
                        return node
    return next((each for each in values if not _is_constant(index, each)), None)


def _is_constant(index: Index, node: ast.expr) -> bool:
    match node:
        case ast.Name() | ast.Attribute() if index.qualified(node):
            return True
        case ast.Name():
            write = index.only_binding(index.symbol(node))
            return write is not None and runs_once(index, write.node)
        case ast.Call() if index.callees[node] in (
            "dataclasses.field",
            "builtins.float",
        ):
            parts = [*node.args, *(each.value for each in node.keywords)]
        case _ if isinstance(node, _PLAIN):
            parts = [n for n in ast.iter_child_nodes(node) if isinstance(n, ast.expr)]
        case _:
            return False
    return all(_is_constant(index, each) for each in parts)
