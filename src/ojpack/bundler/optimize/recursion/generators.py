"""Lets any recursion go deep, through a copy of each function as a generator.

Generators are slower than calls, so a function counts its depth, and hands over to its
copy only when that gets large. In the copy each recursive call is `(yield f_steps(…))`.
"""

import ast
from itertools import count

from ojpack.bundler.analysis.calls import Cycle, Site
from ojpack.bundler.analysis.scopes import parameters
from ojpack.bundler.optimize.arguments import innermost_first
from ojpack.bundler.optimize.evaluation_order import path_of
from ojpack.bundler.optimize.lifting import can_lift, lift
from ojpack.bundler.optimize.recursion.bound_arguments import default_value, defaults_of
from ojpack.bundler.optimize.script import Script

# Well within Python's default limit, and within a stack of 1 MB.
_DEEPEST_CALL = 200
_DRIVER = """
def run_steps(call):
    # Runs a generator that yields its recursive calls, with a list for a stack.
    callers, result, error = [], None, None
    while True:
        try:
            thrown, error = error, None
            callee = call.send(result) if thrown is None else call.throw(thrown)
        except StopIteration as finished:
            if not callers:
                return finished.value
            call, result = callers.pop(), finished.value
        except BaseException as raised:
            if not callers:
                raise
            call, error = callers.pop(), raised
        else:
            callers.append(call)
            call, result = callee, None
"""
_NO_YIELD = (
    ast.Lambda,
    ast.ListComp,
    ast.SetComp,
    ast.DictComp,
    ast.GeneratorExp,
    ast.JoinedStr,
)


def add_generators(script: Script, cycle: Cycle) -> bool:
    # A generator turns a StopIteration into a RuntimeError.
    if script.seen.use_of("builtins.StopIteration"):
        return False
    sites = [site for site in cycle.sites if _is_sure(script, site)]
    for call in innermost_first(script, [site.call for site in sites]):
        if not _may_yield(script, call) and can_lift(script, call):
            lift(script, call, "value")
    sites = [s for s in sites if _may_yield(script, s.call) and _is_sure(script, s)]
    functions = dict.fromkeys(f for s in sites for f in (s.caller, *s.callees))
    depth = _unused(script, "call_depth")
    names = {f.name: _unused(script, f"{f.name.strip('_')}_steps") for f in functions}
    for function in functions:
        calls = [site.call for site in sites if site.caller is function]
        _add_copy(script, function, calls, names)
        _count_depth(script, function, calls, names[function.name], depth)
    return bool(functions)


def _is_sure(script: Script, site: Site) -> bool:
    """Whether the call reaches one of its callees, or else fails."""
    match site.call.func:
        case ast.Attribute(ast.Name(name)) if [name] == [
            p.arg for p in parameters(site.caller)[:1]
        ]:
            return not site.may_miss or _is_method(script, site.caller)
        case ast.Attribute(receiver):
            return not site.may_miss or script.values.is_surely(
                receiver, "instance", "none"
            )
        case ast.Name(name):
            return name == site.callees[0].name
    return False


def _is_method(script: Script, function: ast.FunctionDef) -> bool:
    return isinstance(script.index.definition(function), ast.ClassDef)


def _may_yield(script: Script, call: ast.Call) -> bool:
    return not any(isinstance(parent, _NO_YIELD) for parent, _ in path_of(script, call))


def _unused(script: Script, wanted: str) -> str:
    """An attribute or a keyword is no symbol, so it is named at once."""
    names = (f"{wanted}{number or ''}" for number in count())
    return next(name for name in names if name not in script.tree.source.text)


def _add_copy(
    script: Script,
    function: ast.FunctionDef,
    calls: list[ast.Call],
    names: dict[str, str],
) -> None:
    twins = script.twins(function)
    copy = twins[function]
    assert isinstance(copy, ast.FunctionDef)
    copy.name, copy.returns = names[function.name], None
    for parameter in parameters(copy):
        parameter.annotation = None
    script.insert_after(function, [copy])
    for name, default in defaults_of(copy).items():
        script.replace(default, default_value(script, function, name, "NAME"))
    for call in (twins[original] for original in calls):
        assert isinstance(call, ast.Call)
        field = "id" if isinstance(call.func, ast.Name) else "attr"
        vars(call.func)[field] = names[vars(call.func)[field]]
        script.replace(call, ast.Yield(call))
    if not calls:
        copy.body += script.build("return\n# This makes it a generator.\nyield")


def _count_depth(
    script: Script,
    function: ast.FunctionDef,
    calls: list[ast.Call],
    copy: str,
    depth: str,
) -> None:
    signature = function.args
    passed = [
        *(parameter.arg for parameter in (*signature.posonlyargs, *signature.args)),
        *(f"*{extra.arg}" for extra in [signature.vararg] if extra),
        *(f"{parameter.arg}={parameter.arg}" for parameter in signature.kwonlyargs),
        *(f"**{extra.arg}" for extra in [signature.kwarg] if extra),
    ]
    callee = f"__class__.{copy}" if _is_method(script, function) else copy
    kept = {
        name: name
        for name in (copy, depth, "__class__", *(p.arg for p in parameters(function)))
    }
    code = f"if {depth} > {_DEEPEST_CALL}: return RUN({callee}({', '.join(passed)}))"
    start = ast.get_docstring(function) is not None
    function.body[start:start] = script.build(code, RUN=script.define(_DRIVER), **kept)
    signature.kwonlyargs.append(ast.arg(depth))
    signature.kw_defaults.append(script.expression("0"))
    for call in calls:
        call.keywords.append(
            ast.keyword(depth, script.expression("DEPTH + 1", DEPTH=depth))
        )
    script.replace_statement(function, [function])
