"""A function keeps its real calls while they are shallow, and has a copy for the rest.

def find(x, *, call_depth=0):
    if call_depth > 200:
        return find_deep(x)
    … find(parent[x], call_depth=call_depth + 1) …
"""

import ast
from itertools import count

from ojpack.bundler.analysis.scopes import defaults_of, parameters
from ojpack.bundler.optimize.recursion.bound_arguments import default_value
from ojpack.bundler.optimize.script import Script

# Well within Python's default limit, and within a stack of 1 MB.
_DEEPEST_CALL = 200


def copy_name(script: Script, function: ast.FunctionDef) -> str:
    return _unused(script, f"{function.name.strip('_')}_deep")


def _unused(script: Script, wanted: str) -> str:
    """An attribute or a keyword is no symbol, so it is named at once."""
    names = (f"{wanted}{number or ''}" for number in count())
    return next(name for name in names if name not in script.tree.source.text)


def is_method(script: Script, function: ast.FunctionDef) -> bool:
    return isinstance(script.index.definition(function), ast.ClassDef)


def add_copy(script: Script, function: ast.FunctionDef) -> dict[ast.AST, ast.AST]:
    """The twin of each of its nodes. The copy shares the original's defaults."""
    twins = script.twins(function)
    copy = twins[function]
    assert isinstance(copy, ast.FunctionDef)
    copy.name, copy.returns = copy_name(script, function), None
    for parameter in parameters(copy):
        parameter.annotation = None
    script.insert_after(function, [copy])
    for name, default in defaults_of(copy).items():
        script.replace(default, default_value(script, function, name, function.name))
    return twins


def use_copy_when_deep(
    script: Script, function: ast.FunctionDef, calls: list[ast.Call], driver: str = ""
) -> None:
    """`driver` is the function that runs the copy, if that is a generator."""
    signature, depth = function.args, _unused(script, "call_depth")
    passed = [
        *(parameter.arg for parameter in (*signature.posonlyargs, *signature.args)),
        *(f"*{extra.arg}" for extra in [signature.vararg] if extra),
        *(f"{parameter.arg}={parameter.arg}" for parameter in signature.kwonlyargs),
        *(f"**{extra.arg}" for extra in [signature.kwarg] if extra),
    ]
    copy = copy_name(script, function)
    callee = f"__class__.{copy}" if is_method(script, function) else copy
    kept = [copy, depth, "__class__", *(p.arg for p in parameters(function))]
    handover = script.expression(
        f"{callee}({', '.join(passed)})", **{n: n for n in kept}
    )
    if driver:
        handover = script.expression("DRIVER(CALL)", DRIVER=driver, CALL=handover)
    start = ast.get_docstring(function) is not None
    function.body[start:start] = script.build(
        f"if DEPTH > {_DEEPEST_CALL}: return CALL", DEPTH=depth, CALL=handover
    )
    signature.kwonlyargs.append(ast.arg(depth))
    signature.kw_defaults.append(script.expression("0"))
    for call in calls:
        call.keywords.append(
            ast.keyword(depth, script.expression("DEPTH + 1", DEPTH=depth))
        )
    script.replace_statement(function, [function])
