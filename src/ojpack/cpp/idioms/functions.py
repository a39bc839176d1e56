"""The standard makers of small functions, written out as the functions they make."""

import ast

from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import (
    parsed,
    parsed_expression,
    remove,
    replace,
    unused_name,
)

_COMPARED = """
class {name}:
    def __init__(self, compare, item):
        self.compare = compare
        self.item = item

    def __lt__(self, other):
        return self.compare(self.item, other.item) < 0

    def __gt__(self, other):
        return self.compare(self.item, other.item) > 0

    def __eq__(self, other):
        return self.compare(self.item, other.item) == 0

    def __le__(self, other):
        return self.compare(self.item, other.item) <= 0

    def __ge__(self, other):
        return self.compare(self.item, other.item) >= 0
"""


def write_out_getters(index: Index) -> None:
    """`itemgetter(1)` becomes `lambda item: item[1]`."""
    item = unused_name(index, "item")
    for call in _calls(index, "operator.itemgetter", "operator.attrgetter"):
        keys = [ast.unparse(each) for each in call.args]
        if index.callees[call] == "operator.attrgetter":
            if not all(key[0] == "'" and key[1:-1].isidentifier() for key in keys):
                continue
            parts = [f"{item}.{key[1:-1]}" for key in keys]
        elif all(_is_fixed(index, each) for each in call.args):
            parts = [f"{item}[{key}]" for key in keys]
        else:
            if len(keys) == 1:
                maker = "(lambda key: lambda item: item[key])"
                replace(index, call.func, parsed_expression(maker, call))
            continue
        code = f"lambda {item}: ({', '.join(parts)})"
        replace(index, call, parsed_expression(code, call))


def write_out_makers(index: Index) -> None:
    """A named tuple's `Point._make(items)` becomes `Point(*items)`."""
    if any(name == "_make" for _, name in index.symbols):
        return
    for node in index.nodes(ast.Attribute):
        if node.attr != "_make" or not isinstance(node.value, ast.Name):
            continue
        if (call := index.call_of(node)) and len(call.args) == 1:
            items = ast.copy_location(ast.Starred(call.args[0], ast.Load()), call)
            call.func, call.args = node.value, [items]
        elif _is_fixed(index, node.value):
            items_name = unused_name(index, "items")
            code = f"lambda {items_name}: {node.value.id}(*{items_name})"
            replace(index, node, parsed_expression(code, node))


def write_out_partials(index: Index) -> None:
    for call in _calls(index, "functools.partial"):
        function, *given = call.args
        if not all(
            _is_fixed(index, n) for n in (*given, *(k.value for k in call.keywords))
        ):
            continue
        if not _is_fixed(index, function) or _moves_into_calls(index, call):
            continue
        if ast.unparse(function) not in map(ast.unparse, _targets(index, call)):
            rest = f"*{unused_name(index, 'rest')}"
            listed = [*map(ast.unparse, given), rest, *map(ast.unparse, call.keywords)]
            code = f"lambda {rest}: ({ast.unparse(function)})({', '.join(listed)})"
            replace(index, call, parsed_expression(code, call))


def _targets(index: Index, value: ast.expr) -> list[ast.expr]:
    statement = index.parents[value]
    return statement.targets if isinstance(statement, ast.Assign) else []


def _moves_into_calls(index: Index, made: ast.Call) -> bool:
    """After `print = partial(print, flush=True)`, each call gets that keyword."""
    function, *given = made.args
    match _targets(index, made):
        case [ast.Name() as target] if (
            len(index.symbol(target).writes) == 1 and not given
        ):
            uses = [n for n in index.symbol(target).reads if n is not function]
        case _:
            return False
    names = {n.id for n in ast.walk(made) if isinstance(n, ast.Name)}
    is_hidden = any(name in names and scope.parent for scope, name in index.symbols)
    calls = [call for use in uses if (call := index.call_of(use))]
    is_first = index.parents[index.statement(made)] is index.tree and all(
        call.lineno > made.lineno for call in calls
    )
    # An extra flush changes no output, so it may reach a call that came before.
    only_flushes = [each.arg for each in made.keywords] == ["flush"]
    if is_hidden or len(calls) != len(uses) or not (is_first or only_flushes):
        return False
    for call in calls:
        own = {each.arg for each in call.keywords}
        call.func = parsed_expression(ast.unparse(function), call)
        call.keywords += [
            ast.keyword(each.arg, parsed_expression(ast.unparse(each.value), call))
            for each in made.keywords
            if each.arg not in own
        ]
    remove(index, index.statement(made))
    return True


def write_out_comparisons(index: Index) -> None:
    name = unused_name(index, "Compared")
    calls = [n for n in index.calls_of("functools.cmp_to_key") if len(n.args) == 1]
    for call in calls:
        maker = f"(lambda compare: lambda item: {name}(compare, item))"
        replace(index, call.func, parsed_expression(maker, call))
    if calls:
        body = index.tree.body
        body.insert(0, parsed(_COMPARED.format(name=name), body[0]))


def _calls(index: Index, *names: str) -> list[ast.Call]:
    """In a class's body, a lambda would become a method."""
    return [
        call
        for call in index.calls_of(*names)
        if call.args and not isinstance(index.definition(call), ast.ClassDef)
    ]


def _is_fixed(index: Index, node: ast.expr) -> bool:
    """Whether it gives the same value later, when the new lambda evaluates it."""
    match node:
        case ast.Name():
            symbol = index.symbol(node)
            writes = symbol.writes
            is_once = len(writes) == 1 and symbol.scope.kind != "comprehension"
            return not writes or (is_once and not index.loops(writes[0].node))
        case ast.UnaryOp(operand=ast.Constant()) | ast.Constant():
            return True
    return isinstance(node, ast.Attribute) and index.qualified(node) is not None
