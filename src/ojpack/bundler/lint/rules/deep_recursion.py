"""Recursion whose depth grows with the input, where the judge has no room for it."""

import ast

from ojpack.bundler.lint.code import Code, Traps
from ojpack.bundler.lint.flow.recursion import Recursion, recursions

# PyPy makes about 2,000 calls in a MiB, and contests seldom need over 400,000.
_ROOMY_MIB = 200


def deep_recursion(code: Code) -> Traps:
    for recursion in recursions(code.flow, code.is_cured):
        if (depth := recursion.depth()) and (fault := _fault(code, recursion)):
            function = recursion.function
            yield function, f"`{function.name}` recurses {depth}, and {fault}"


def _fault(code: Code, recursion: Recursion) -> str | None:
    """What stops it on the target, and the remedy."""
    stack, bindings = code.target.stack_mib, code.bindings
    has_room = stack >= _ROOMY_MIB or bindings.calls_of("threading.stack_size")
    if not has_room and _uses_the_stack(code, recursion):
        optimize = "" if code.is_optimized else "--optimize, "
        return (
            f"overflows the {round(stack, 1):g} MiB stack on {code.judge} whatever the "
            f"recursion limit; try {optimize}ojlib's `run_recursive`, or a loop with "
            "a list as its stack"
        )
    if not bindings.calls_of("sys.setrecursionlimit"):
        return "Python stops at 1,000 calls; call `sys.setrecursionlimit(10**6)` first"
    return None


def _uses_the_stack(code: Code, recursion: Recursion) -> bool:
    """From 3.11 on, CPython needs none for a call straight from Python to Python."""
    target = code.target
    if target.implementation != "cpython" or (target.version or (3, 11)) < (3, 11):
        return True
    return bool(recursion.function.decorator_list) or any(
        isinstance(parent, ast.GeneratorExp | ast.Lambda)
        for call in recursion.calls
        for parent, _ in code.index.ancestors(call)
    )
