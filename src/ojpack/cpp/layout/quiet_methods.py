"""Whether code that the runtime calls back may change what the runtime is reading."""

import ast

from ojpack.analysis.flow.solver import spread
from ojpack.analysis.values.typed_program import Copy, TypedProgram
from ojpack.analysis.values.types import Standard
from ojpack.cpp.layout.variables import own_nodes

_CALLED_BACK = "eq lt gt le ge hash repr str bool len".split()
_QUIET_FUNCTIONS = frozenset(
    Standard(f"builtins.{name}")
    for name in "abs dict float hash int isinstance len list repr set str type".split()
) | {Standard("collections.defaultdict")}


def has_quiet_methods(program: TypedProgram) -> bool:
    """Whether every `__eq__`, `__hash__`, `__lt__` and the like only reads."""
    methods = [
        copy
        for instance in program.instances
        for name, copy in instance.special_methods.items()
        if name.strip("_") in _CALLED_BACK
    ]
    return _only_read(methods)


def has_quiet_factories(program: TypedProgram) -> bool:
    """The same for the factory of every defaultdict."""
    calls = program.index.calls_of("collections.defaultdict")
    return _only_read([f for c in program.copies for n in calls for f in c.callees(n)])


def _only_read(functions: list[Copy]) -> bool:
    """The functions that they call count too."""
    copies = spread(
        functions, lambda copy: [c for n in own_nodes(copy) for c in copy.callees(n)]
    )
    return not any(_may_change(copy, n) for copy in copies for n in own_nodes(copy))


def _may_change(copy: Copy, node: ast.AST) -> bool:
    match node:
        case ast.Attribute(ast.Name(owner)) if _is_new_instance(copy, owner):
            return False
        case ast.Attribute(ctx=context) | ast.Subscript(ctx=context):
            return not isinstance(context, ast.Load)
        case ast.Call(function):
            is_quiet = copy.type_of(function) in _QUIET_FUNCTIONS
            return not (is_quiet or copy.callees(node))
    return isinstance(node, ast.Global | ast.Nonlocal | ast.AugAssign)


def _is_new_instance(copy: Copy, name: str) -> bool:
    node = copy.node
    is_initializer = isinstance(node, ast.FunctionDef) and node.name == "__init__"
    return is_initializer and name == "self"
