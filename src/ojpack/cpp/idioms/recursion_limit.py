"""The limit of recursion, as a number that the program can set and read again."""

import ast

from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import define, parsed_expression, replace, unused_name

# PyPy lowers a limit above a million.
_SET = """
def {setter}(limit):
    global {kept}
    if limit <= 0:
        raise ValueError("recursion limit must be positive")
    {kept} = min(limit + 0, 1000000)
"""
_GET = "def {getter}(): return {kept}"


def keep_recursion_limit(index: Index) -> None:
    nodes = index.nodes(ast.Name, ast.Attribute)
    assigned = {n for each in index.nodes(ast.Assign) for n in each.targets}
    used = {node: index.qualified(node) for node in nodes if node not in assigned}
    reads = [node for node in used if used[node] == "sys.getrecursionlimit"]
    if not reads:
        return
    kept = unused_name(index, "recursion_limit")
    getter, setter = (unused_name(index, f"{verb}_{kept}") for verb in ("get", "set"))
    names = {"sys.getrecursionlimit": getter, "sys.setrecursionlimit": setter}
    for node, dotted in used.items():
        if dotted in names:
            replace(index, node, parsed_expression(names[dotted], node))
    codes = [f"{kept} = 1000", _SET, _GET]
    filled = (n.format(kept=kept, getter=getter, setter=setter) for n in codes)
    define(index, filled, reads[0])
