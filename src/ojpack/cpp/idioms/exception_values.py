"""The value that an exception carries, as in `raise Found(answer)`.

An exception of the C++ holds only a message, so the value travels in a global.
"""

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

_KEEP = """
def {keep}(value):
    global {latest}
    {latest} = value
    return {result}
"""


def carry_exception_values(index: Index) -> None:
    """Serves `error.args` and `repr(error)`, for a class with no subclass."""
    if _may_delay_a_catch(index):
        return
    for number, class_ in enumerate(index.nodes(ast.ClassDef)):
        raises, handlers = _raises_and_handlers(index, class_)
        uses = {each: _uses_of_value(index, each) for each in handlers if each.name}
        if index.scopes.opened_by[class_].locals:  # an `__init__` may change `args`
            continue
        if not (raises and all(map(_has_one_value, raises)) and any(uses.values())):
            continue
        keep = unused_name(index, f"keep_value_{number}")
        latest = unused_name(index, f"latest_value_{number}")
        for call in raises:
            kept = ast.Call(parsed_expression(keep, call), call.args, [])
            call.args = [ast.copy_location(kept, call)]
        for handler in filter(uses.get, uses):
            value = unused_name(index, f"{handler.name}_value")
            handler.body.insert(0, parsed(f"{value} = {latest}", handler))
            for use in uses[handler]:
                is_args = isinstance(use, ast.Attribute)
                code = f"({value},)" if is_args else f"f'{class_.name}({{{value}!r}})'"
                replace(index, use, parsed_expression(code, use))
        define(index, [_KEEP.format(keep=keep, latest=latest, result="value")], class_)


def carry_exception_attributes(index: Index) -> None:
    """A class with only an `__init__` becomes a plain class and an empty exception."""
    if _may_delay_a_catch(index) or _may_see_any_error(index):
        return
    for number, class_ in enumerate(index.nodes(ast.ClassDef)):
        raises, handlers = _raises_and_handlers(index, class_)
        named = [each for each in handlers if each.name]
        uses = {each: _reads_of_error(index, each) for each in named}
        parents = [index.parents[use] for found in uses.values() for use in found]
        if not raises or not _has_only_init(index, class_):
            continue
        if any(_rebinds_error(index, each) for each in named) or not all(
            isinstance(each, ast.Attribute) and _is_own(each) for each in parents
        ):
            continue
        keep, latest, plain = (
            unused_name(index, f"{word}_{number}")
            for word in ("keep_error", "latest_error", class_.name)
        )
        for call in raises:
            made = ast.Call(parsed_expression(plain, call), call.args, call.keywords)
            kept = ast.Call(parsed_expression(keep, call), [made], [])
            call.args, call.keywords = [ast.copy_location(kept, call)], []
            ast.copy_location(made, call)
        for handler in named:
            value = unused_name(index, f"{handler.name}_value")
            handler.body.insert(0, parsed(f"{value} = {latest}", handler))
            for use in uses[handler]:
                use.id = value
        _split_class(index, class_, plain)
        define(index, [_KEEP.format(keep=keep, latest=latest, result="''")], class_)


def _may_see_any_error(index: Index) -> bool:
    """Such a handler could show the message, which the empty exception lacks."""
    named = (each for each in index.nodes(ast.ExceptHandler) if each.name)
    return any(index.caught(n) & {"Exception", "BaseException"} for n in named)


def _has_only_init(index: Index, class_: ast.ClassDef) -> bool:
    """Nothing in it may tell that `self` is no exception."""
    match class_.body[-1]:
        case ast.FunctionDef("__init__", ast.arguments([], [receiver, *_])):
            parents = [index.parents[use] for use in index.defined[receiver].reads]
        case _:
            return False
    attributes = (n for n in ast.walk(class_) if isinstance(n, ast.Attribute))
    return (
        [index.qualified(base) for base in class_.bases] == ["builtins.Exception"]
        and not class_.decorator_list
        and index.only_binding(index.defined[class_]) is not None
        and {*index.scopes.opened_by[class_].locals} == {"__init__"}
        and all(isinstance(each, ast.Attribute) for each in parents)
        and all(_is_own(n) or _base_call(index, n) for n in attributes)
    )


def _is_own(attribute: ast.Attribute) -> bool:
    return not hasattr(Exception, attribute.attr)


def _base_call(index: Index, method: ast.AST) -> ast.Call | None:
    """The statement `super().__init__(message)`, if this is its method."""
    match method, index.statement(method):
        case ast.Attribute(ast.Call(function, []), "__init__"), ast.Expr(
            ast.Call(called, _, []) as call
        ) if called is method and index.is_builtin(function, "super"):
            return call
    return None


def _split_class(index: Index, class_: ast.ClassDef, plain: str) -> None:
    attributes = [n for n in ast.walk(class_) if isinstance(n, ast.Attribute)]
    for call in filter(None, (_base_call(index, each) for each in attributes)):
        replace(index, call, ast.Tuple(call.args, ast.Load()))
    holder = parsed(f"class {plain}: pass", class_)
    assert isinstance(holder, ast.ClassDef)
    holder.body, class_.body = class_.body, holder.body
    replace_by_several(index, class_, [holder, class_])


def _may_delay_a_catch(index: Index) -> bool:
    """Whether another `raise` may come between a `raise` and its handler."""
    errors = {each.name for each in index.nodes(ast.ExceptHandler)}
    return any(each.finalbody for each in index.nodes(ast.Try)) or any(
        each.exc is None or ast.unparse(each.exc) in errors
        for each in index.nodes(ast.Raise)
    )


def _raises_and_handlers(
    index: Index, class_: ast.ClassDef
) -> tuple[list[ast.Call], list[ast.ExceptHandler]]:
    """None of either, if the class has any other use."""
    raises, handlers = [], []
    for name in index.defined[class_].reads:
        parent = index.parents[name]
        match parent, index.parents[parent]:
            case ast.ExceptHandler() as handler, _:
                handlers.append(handler)
            case ast.Call(func=called) as call, ast.Raise(cause=None) if called is name:
                raises.append(call)
            case _:
                return [], []
    return raises, handlers


def _has_one_value(call: ast.Call) -> bool:
    is_plain = not call.keywords and ast.Starred not in map(type, call.args)
    return is_plain and len(call.args) == 1


def _reads_of_error(index: Index, handler: ast.ExceptHandler) -> list[ast.Name]:
    return [each for each in index.defined[handler].reads if index.holds(handler, each)]


def _rebinds_error(index: Index, handler: ast.ExceptHandler) -> bool:
    writes = index.defined[handler].writes
    return any(index.holds(n, each.node) for n in handler.body for each in writes)


def _uses_of_value(index: Index, handler: ast.ExceptHandler) -> list[ast.expr]:
    if _rebinds_error(index, handler):
        return []
    uses: list[ast.expr] = []
    use: ast.expr
    for name in _reads_of_error(index, handler):
        match index.parents[name]:
            case ast.Attribute(_, "args", ast.Load()) as use:
                uses.append(use)
            case ast.Call(function, [_]) as use if index.is_builtin(function, "repr"):
                uses.append(use)
    return uses
