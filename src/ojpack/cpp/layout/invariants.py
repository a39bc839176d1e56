"""The rows of a table that stay the same through a loop, as `d[i]` in `d[i][j]` does.

C++ compilers look such a row up again in every round, since the lookup may raise.
"""

import ast
from collections.abc import Iterator

from ojpack.analysis.values.typed_program import Copy
from ojpack.analysis.values.types import (
    BOOL,
    INT,
    Function,
    Method,
    Standard,
    Type,
    members,
)
from ojpack.cpp.layout.closures import Closures
from ojpack.cpp.layout.kinds import SLICE, kind_of, types_within
from ojpack.cpp.layout.purity import Purity, changes_when_read
from ojpack.cpp.layout.traits import may_run_methods
from ojpack.cpp.layout.variables import Variables

_OPAQUE_NODES = (ast.Yield, ast.YieldFrom, ast.Lambda, ast.FunctionDef, ast.ClassDef)
_BINDING_NODES = (ast.Match, ast.Import, ast.ImportFrom, ast.Delete)
_ONLY_READ = "abs all any enumerate len max min print reversed sum zip".split()
_NEVER_RAISE = (ast.Add, ast.Sub, ast.Mult, ast.BitAnd, ast.BitOr, ast.BitXor)


def invariant_rows(
    copy: Copy, loop: ast.AST, variables: Variables, closures: Closures, purity: Purity
) -> Iterator[ast.Subscript]:
    """Each stands before a `[j]`, and keeps its place and length while `loop` runs."""
    nodes = [each for each in ast.walk(loop) if _may_run(copy, each)]
    if any(_may_run_other_code(copy, node, closures) for node in nodes):
        return
    if not all(purity.is_pure(each) for node in nodes for each in copy.callees(node)):
        return
    changed = {type_ for node in nodes for type_ in _changed_by(copy, node)}
    names = (each for each in ast.walk(loop) if isinstance(each, ast.Name))
    rebound = {each.id for each in names if not isinstance(each.ctx, ast.Load)}

    def is_steady(node: ast.expr, is_list: bool) -> bool:
        type_ = copy.type_of(node)
        if (kind_of(type_) != "list" or type_ in changed) if is_list else type_ != INT:
            return False
        match node:
            case ast.Name(name) if name not in rebound:
                variable = copy.variable(node)
                return variable.type == type_ and variable not in variables.checked
            case ast.Subscript(rows, key) if is_list:
                return is_steady(rows, True) and is_steady(key, False)
            case ast.BinOp(left, ast.Mod(), ast.Constant(int(divisor))) if divisor:
                return is_steady(left, False)
            case ast.BinOp(left, op, right) if isinstance(op, _NEVER_RAISE):
                return is_steady(left, False) and is_steady(right, False)
            case ast.UnaryOp(ast.USub(), operand):
                return is_steady(operand, False)
        return isinstance(node, ast.Constant)

    steady = [
        node.value
        for node in nodes
        if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript)
        if copy.type_of(node.slice) in (INT, BOOL) and is_steady(node.value, True)
    ]
    inner = {each.value for each in steady}
    yield from (each for each in steady if each not in inner)


def _may_run(copy: Copy, node: ast.AST) -> bool:
    return not isinstance(node, ast.Name | ast.Subscript) or copy.is_reached(node)


def _may_run_other_code(copy: Copy, node: ast.AST, closures: Closures) -> bool:
    if isinstance(node, _OPAQUE_NODES + _BINDING_NODES):
        return True
    if isinstance(node, ast.GeneratorExp):
        return not closures.is_inline(node)
    if not isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.Call):
        return False
    type_ = copy.type_of(node)
    holds_method = any(isinstance(each, Method) for each in types_within(type_))
    if isinstance(node, ast.Call):  # such as one that returns `row.append`
        return holds_method
    is_unseen_call = holds_method and not isinstance(node, ast.Attribute)
    return may_run_methods(type_) or changes_when_read(type_) or is_unseen_call


def _changed_by(copy: Copy, node: ast.AST) -> Iterator[Type]:
    """The types of the lists that may get another length, or other lists as items."""
    match node:
        case ast.Subscript(owner, key, ast.Store()):
            is_slice = isinstance(key, ast.Slice) or SLICE in members(copy.type_of(key))
            for type_ in members(copy.type_of(owner)):
                holds_lists = sum(kind_of(n) == "list" for n in types_within(type_)) > 1
                if holds_lists or is_slice:
                    yield type_
        case ast.AugAssign(target):
            yield from members(copy.type_of(target))
        case ast.Attribute():
            for method in members(copy.type_of(node)):
                if isinstance(method, Method):
                    yield method.receiver
        case ast.Call(function, arguments, keywords):
            callee = copy.type_of(function)
            reads = [Standard(f"builtins.{name}") for name in _ONLY_READ]
            if keywords or not (isinstance(callee, Function) or callee in reads):
                for each in (*arguments, *(keyword.value for keyword in keywords)):
                    inner = each.value if isinstance(each, ast.Starred) else each
                    yield from types_within(copy.type_of(inner))
