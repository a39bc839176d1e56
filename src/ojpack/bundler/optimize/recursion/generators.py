"""Lets any recursion go deep, through a copy of each function as a generator.

In the copy each recursive call is `(yield f_deep(…))`. Generators are slower than
calls, so it takes over only from a certain depth.
"""

import ast
from typing import cast

from ojpack.bundler.analysis.calls import Cycle, Site
from ojpack.bundler.analysis.scopes import parameters
from ojpack.bundler.optimize.arguments import innermost_first
from ojpack.bundler.optimize.evaluation_order import path_of
from ojpack.bundler.optimize.lifting import can_lift, lift
from ojpack.bundler.optimize.recursion.deep_copies import (
    add_copy,
    copy_name,
    is_method,
    use_copy_when_deep,
)
from ojpack.bundler.optimize.script import Script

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
    if len(sites) == len(cycle.sites):
        script.mark_cured(site.call for site in sites)
    functions = dict.fromkeys(f for s in sites for f in (s.caller, *s.callees))
    for function in functions:
        own = [site for site in sites if site.caller is function]
        twins = add_copy(script, function)
        for site in own:
            call, name = cast(ast.Call, twins[site.call]), copy_name(
                script, site.callees[0]
            )
            vars(call.func)["id" if isinstance(call.func, ast.Name) else "attr"] = name
            script.replace(call, ast.Yield(call))
        if not own:
            ending = script.build("return\n# This makes it a generator.\nyield")
            cast(ast.FunctionDef, twins[function]).body += ending
        calls = [site.call for site in own]
        use_copy_when_deep(script, function, calls, script.define(_DRIVER))
    return bool(functions)


def _is_sure(script: Script, site: Site) -> bool:
    """Whether the call reaches one of its callees, or else fails."""
    match site.call.func:
        case ast.Attribute(ast.Name(name)) if [name] == [
            p.arg for p in parameters(site.caller)[:1]
        ]:
            return not site.may_miss or is_method(script, site.caller)
        case ast.Attribute(receiver):
            return not site.may_miss or script.values.is_surely(
                receiver, "instance", "none"
            )
        case ast.Name(name):
            return name == site.callees[0].name
    return False


def _may_yield(script: Script, call: ast.Call) -> bool:
    return not any(isinstance(parent, _NO_YIELD) for parent, _ in path_of(script, call))
