"""An instance of `random.Random` as the module itself, where no draw can tell."""

import ast

from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import (
    define,
    parsed,
    parsed_expression,
    replace,
    replace_by_several,
    unused_name,
)

_CLASSES = ("random.Random", "random.SystemRandom")


def share_random_generator(index: Index) -> None:
    """That is so if nothing has a seed, or if the program has only this generator."""
    calls = index.calls_of(*_CLASSES)
    if not calls:
        return
    module = unused_name(index, "shared_random")
    uses = [
        node
        for node in index.nodes(ast.Name, ast.Attribute)
        if (index.qualified(node) or "").startswith("random.")
    ]
    has_seed = any(call.args or call.keywords for call in calls)
    has_seed |= any(each.attr == "seed" for each in index.nodes(ast.Attribute))
    has_seed |= "random.seed" in map(index.qualified, uses)
    match index.parents[calls[0]]:
        case _ if not has_seed:
            for call in calls:
                replace(index, call, parsed_expression(module, call))
        case ast.Assign([ast.Name() as target], ast.Call() as call) as made if (
            uses == [call.func]
            and index.callees[call] == "random.Random"
            and not call.keywords
            and _runs_once(index, target)
        ):
            call.func = parsed_expression(f"{module}.seed", call)
            seeding = ast.copy_location(ast.Expr(call), made)
            binding = parsed(f"{target.id} = {module}", made)
            replace_by_several(index, made, [seeding, binding])
        case _:
            return
    define(index, [f"import random as {module}"], calls[0])


def _runs_once(index: Index, node: ast.AST) -> bool:
    """At the top level, or in a function such as `main`, and outside any loop."""
    function = index.code_around(node)
    if index.loops(node) or not isinstance(function, ast.FunctionDef):
        return function is index.tree and not index.loops(node)
    if function.decorator_list or index.parents[function] is not index.tree:
        return False
    match index.defined[function].reads:
        case [use]:
            return bool(index.call_of(use)) and not index.may_repeat(use)
    return False
