"""Chooses how each recursive function is to run at any depth.

CPython 3.11 and later call Python functions without the machine's stack, and faster
than any rewrite, so there only the limit is raised. Other Pythons get an explicit
stack, or generators where that can't be had. A bundle for both holds both forms.
"""

import ast
from collections.abc import Callable, Iterator, Mapping
from typing import cast

from ojpack.bundler.analysis.calls import (
    Cycle,
    Site,
    cycles,
    may_recurse,
)
from ojpack.bundler.analysis.index import LOOPS, Node
from ojpack.bundler.optimize.arguments import innermost_first
from ojpack.bundler.optimize.evaluation_order import path_of, save
from ojpack.bundler.optimize.lifting import can_lift, lift
from ojpack.bundler.optimize.recursion.deep_copies import add_copy, use_copy_when_deep
from ojpack.bundler.optimize.recursion.explicit_stack import StackMachine, suits_a_stack
from ojpack.bundler.optimize.recursion.generators import add_generators
from ojpack.bundler.optimize.script import Script, Skipped, listed

_TINY = 60  # expressions
_RAISE_LIMIT = """
# CPython recurses without the machine's stack, so only its limit is in the way.
sys.setrecursionlimit(10**8)
"""
_TELL_APART = """
# From 3.11 CPython recurses without the machine's stack, once its limit is raised.
RECURSES_FREELY = sys.implementation.name == "cpython" and sys.version_info >= (3, 11)
if RECURSES_FREELY:
    sys.setrecursionlimit(10**8)
"""


def remove_depth_limit(script: Script) -> str:
    if not may_recurse(script.index):
        raise Skipped("no function calls itself")
    if found := script.seen.use_of("sys.getrecursionlimit"):
        raise Skipped("the program reads its recursion limit", found[1])
    if script.seen.has_finalisers:
        raise Skipped("a finaliser would run at another time")
    found_cycles = [
        c for c in cycles(script.index, script.values) if _is_free(script, c)
    ]
    if not found_cycles:
        raise Skipped("no plain function surely calls itself")
    names = listed(f.name for cycle in found_cycles for f in cycle.functions)
    target = script.target
    if target.implementation != "pypy":
        _keep_off_the_c_stack(script, found_cycles)
        if target.implementation and (target.version or (3, 0)) >= (3, 11):
            script.define(_RAISE_LIMIT)
            for cycle in found_cycles:
                _mark_if(script, cycle, _is_direct)
            return f"raised the limit for {names}"
        found_cycles = [_second_form(script, cycle) for cycle in found_cycles]
        script.refresh()
    return _rewrite(script, found_cycles)


def _mark_if(
    script: Script, cycle: Cycle, is_cured: Callable[[Script, ast.Call], bool]
) -> None:
    """One call that stays on the machine's stack can still overflow it."""
    calls = [site.call for site in cycle.sites]
    if all(is_cured(script, call) for call in calls):
        script.mark_cured(calls)


def _is_direct(script: Script, call: ast.Call) -> bool:
    around = (parent for parent, _ in path_of(script, call))
    return not any(isinstance(p, ast.GeneratorExp | ast.Lambda) for p in around)


def _is_free(script: Script, cycle: Cycle) -> bool:
    index = script.index
    members = {f for site in cycle.sites for f in site.callees}
    pauses = index.nodes(ast.Yield, ast.YieldFrom)
    return not (
        any(f.decorator_list or not script.is_editable(f.body[0]) for f in members)
        or any(index.definition(pause) in members for pause in pauses)
        or any(p in members for f in members for p, _ in index.ancestors(f))
    )


def _keep_off_the_c_stack(script: Script, found: list[Cycle]) -> None:
    """A builtin that drives a generator puts a C frame between two calls."""
    limits = [
        c for c in script.index.calls_of("sys.setrecursionlimit") if len(c.args) == 1
    ]
    for cycle in found:
        for call in innermost_first(script, [site.call for site in cycle.sites]):
            around = (parent for parent, _ in path_of(script, call))
            if any(isinstance(p, ast.GeneratorExp) for p in around) and can_lift(
                script, call
            ):
                lift(script, call, "result")
    for call in limits:
        if not isinstance(limit := call.args[0], ast.Starred):
            script.replace(limit, script.expression("max(LIMIT, 10**8)", LIMIT=limit))


def _second_form(script: Script, cycle: Cycle) -> Cycle:
    """Copy the functions into an `else`, and give the cycle that the copies make."""
    flag = script.define(_TELL_APART)
    twins: dict[ast.AST, ast.AST] = {}
    for function in dict.fromkeys(f for site in cycle.sites for f in site.callees):
        twins |= script.twins(function)
        choice = script.build(
            "if FLAG: OLD\nelse: NEW", FLAG=flag, OLD=[function], NEW=[twins[function]]
        )
        script.replace_statement(function, choice)

    return _twin_of(cycle, twins)


def _twin_of(cycle: Cycle, twins: dict[ast.AST, ast.AST]) -> Cycle:
    def twin(node: Node) -> Node:
        return cast(Node, twins[node])

    sites = [
        Site(twin(s.call), twin(s.caller), tuple(map(twin, s.callees)), s.may_miss)
        for s in cycle.sites
    ]
    return Cycle(list(map(twin, cycle.functions)), sites)


def _lifted(script: Script, sites: list[Site]) -> Iterator[Site]:
    """Give each call a statement, in which it surely calls its own function."""
    site_of = {site.call: site for site in sites}
    methods = {call for call in site_of if isinstance(call.func, ast.Attribute)}
    for call in innermost_first(script, list(site_of)):
        statement = lift(script, call, "value")
        if call in methods:
            if not isinstance(call.func, ast.Attribute):
                continue  # it had to be looked up before an inner call
            if site_of[call].may_miss:
                _guard_receiver(script, statement, call.func)
        yield site_of[call]


def _guard_receiver(script: Script, statement: ast.stmt, method: ast.Attribute) -> None:
    if not isinstance(method.value, ast.Name):
        save(script, method.value, "receiver")
    guarded = script.build(
        "if isinstance(RECEIVER, __class__): OURS\nelse: OTHER",
        RECEIVER=script.clone(method.value),
        OURS=[statement],
        OTHER=[script.clone(statement)],
        __class__="__class__",
    )
    script.replace_statement(statement, guarded)


def _rewrite(script: Script, found: list[Cycle]) -> str:
    # A call in a lambda stays a real call, as does one that can't be lifted.
    liftable = [
        c._replace(sites=[s for s in c.sites if can_lift(script, s.call)])
        for c in found
    ]
    stacked = {
        c.functions[0]: c for c in liftable if c.sites and suits_a_stack(script, c)
    }
    for cycle in found:
        if cycle.functions[0] in stacked:
            _mark_if(script, cycle, can_lift)
    for function, cycle in stacked.items():
        if _is_inlined_by_pypy(script, cycle):
            stacked[function] = _twin_of(cycle, add_copy(script, function))
            use_copy_when_deep(script, function, [site.call for site in cycle.sites])
    script.refresh()
    lifted = [list(_lifted(script, cycle.sites)) for cycle in stacked.values()]
    script.refresh()
    for machine in [StackMachine(script, sites) for sites in lifted]:
        machine.build()
    generated = [
        c for c in found if c.functions[0] not in stacked and add_generators(script, c)
    ]
    script.forget_values()
    reports = {
        "an explicit stack": list(stacked),
        "generators for deep calls": [
            f for cycle in generated for f in cycle.functions
        ],
    }
    return (
        "; ".join(
            f"gave {listed(f.name for f in functions)} {what}"
            for what, functions in reports.items()
            if functions
        )
        or "left the recursion as it is"
    )


def _is_inlined_by_pypy(script: Script, cycle: Cycle) -> bool:
    """PyPy compiles several levels of a function like `find` or `fib` as one.

    A loop beats that only if it needn't come back for a result.
    """
    function, parents = cycle.functions[0], script.index.parents
    return (
        sum(isinstance(node, ast.expr) for node in ast.walk(function)) <= _TINY
        and not any(
            isinstance(n, (*LOOPS, ast.comprehension)) for n in ast.walk(function)
        )
        and not all(_ends_in(parents, site.call) for site in cycle.sites)
    )


def _ends_in(parents: Mapping[ast.AST, ast.AST], node: ast.AST) -> bool:
    """Whether its value is returned as it is, or dropped."""
    parent = parents[node]
    if isinstance(parent, ast.IfExp) and node is not parent.test:
        return _ends_in(parents, parent)
    return isinstance(parent, ast.Return | ast.Expr)
