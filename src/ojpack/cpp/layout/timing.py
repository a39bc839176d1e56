"""Which of two pieces of code surely runs first, judged by the top-level code."""

import ast

from ojpack.analysis.flow.solver import spread
from ojpack.analysis.names.index import COMPREHENSIONS, Index, Symbol


def symbol_of(index: Index, function: ast.AST) -> Symbol | None:
    """The variable through which a def or a lambda is reached. A method has none."""
    match function, index.parents.get(function):
        case ast.Lambda(), ast.Assign([ast.Name() as name]):
            symbol = index.symbol(name)
        case ast.FunctionDef(decorator_list=[]), _:
            symbol = index.defined[function]
        case _:
            return None
    return None if symbol.scope.kind == "class" else symbol


def may_run(index: Index, node: ast.AST) -> bool:
    """False inside a function that no running code mentions."""
    return bool(_at_top_level(index, _leading_to(index, node)))


def may_repeat(index: Index, node: ast.AST) -> bool:
    leading = _leading_to(index, node)
    codes = {index.code_around(each) for each in leading}
    return len(codes) < len(leading) or any(_loops(index, each) for each in leading)


def runs_once(index: Index, node: ast.AST) -> bool:
    """Surely, where `may_repeat` doesn't count the calls of a method or a callback."""
    leading = _leading_to(index, node)
    return not may_repeat(index, node) and all(_runs_at_once(index, n) for n in leading)


def never_follows(index: Index, node: ast.AST, other: ast.AST) -> bool:
    """Whether `node` can't run once `other` has run."""
    leading = _leading_to(index, node)
    if not all(_runs_at_once(index, each) for each in leading):
        return False
    return all(
        _is_done_before(index, place, start)
        for place in _at_top_level(index, leading)
        for start in _at_top_level(index, _leading_to(index, other))
    )


def _leading_to(index: Index, node: ast.AST) -> list[ast.AST]:
    """The node, each mention of the function around it, and so on."""

    def mentions(inner: ast.AST) -> list[ast.AST]:
        if (function := index.code_around(inner)) is index.tree:
            return []
        symbol = symbol_of(index, function)
        return [*symbol.reads] if symbol else [function]

    return list(spread([node], mentions))


def _at_top_level(index: Index, nodes: list[ast.AST]) -> list[ast.AST]:
    return [each for each in nodes if index.code_around(each) is index.tree]


def _runs_at_once(index: Index, node: ast.AST) -> bool:
    """A generator, or a function that is kept as a value, may run at any later time."""
    if isinstance(node, ast.FunctionDef | ast.Lambda) and not symbol_of(index, node):
        return False
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        if not index.call_of(node):
            return False
    code = index.code_around(node)
    yields = index.nodes(ast.Yield, ast.YieldFrom)
    return not any(index.code_around(each) is code for each in yields) and not any(
        isinstance(each, ast.GeneratorExp) for each, _ in index.ancestors(node)
    )


def _is_done_before(index: Index, node: ast.AST, other: ast.AST) -> bool:
    if _loops(index, node) & _loops(index, other):
        return False
    around = {other: other, **dict(index.ancestors(other))}
    parent, child = next(pair for pair in index.ancestors(node) if pair[0] in around)
    if isinstance(parent, ast.If | ast.IfExp):
        if parent.test not in (child, around[parent]):
            if _is_first_branch(parent, child) != _is_first_branch(
                parent, around[parent]
            ):
                return True
    if not isinstance(around[parent], ast.stmt | ast.ExceptHandler) or parent is other:
        return False
    order = list(ast.iter_child_nodes(parent))
    return order.index(child) < order.index(around[parent])


def _loops(index: Index, node: ast.AST) -> set[ast.AST]:
    """Comprehensions count too, but not for their first iterable."""
    around = [node, *(parent for parent, _ in index.ancestors(node))]
    return set(index.loops(node)).union(
        each
        for each in around[1:]
        if isinstance(each, COMPREHENSIONS) and each.generators[0].iter not in around
    )


def _is_first_branch(choice: ast.If | ast.IfExp, child: ast.AST) -> bool:
    return child in choice.body if isinstance(choice, ast.If) else child is choice.body
