"""A debugging function that hands its `**options` on to `print`."""

import ast

from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import parsed_expression
from ojpack.cpp.layout.timing import symbol_of

_DEFAULTS = {"sep": "None", "end": "None", "file": "None", "flush": "False"}


def name_print_options(index: Index) -> None:
    """Each option that some call gives becomes a parameter of its own."""
    functions: list[ast.FunctionDef | ast.Lambda] = [*index.nodes(ast.FunctionDef)]
    functions += index.nodes(ast.Lambda)
    for function in functions:
        rest, symbol = function.args.kwarg, symbol_of(index, function)
        if not rest or not symbol or len(index.defined[rest].writes) > 1:
            continue
        calls = filter(None, map(index.call_of, symbol.reads))
        given = {each.arg for call in calls for each in call.keywords}
        own = {n.arg for n in ast.walk(function.args) if isinstance(n, ast.arg)}
        options = [name for name in _DEFAULTS if name in given - own]
        passes = [index.parents[name] for name in index.defined[rest].reads]
        words = {n.id for n in ast.walk(function) if isinstance(n, ast.Name)}
        if words.isdisjoint(options) and all(
            _goes_to_print(index, each, options) for each in passes
        ):
            for name in options:
                _add_option(index, function, name, passes)


def _goes_to_print(index: Index, keyword: ast.AST, options: list[str]) -> bool:
    match keyword, index.parents[keyword]:
        case ast.keyword(None), ast.Call(function, _, keywords):
            is_repeated = any(each.arg in options for each in keywords)
            return index.is_builtin(function, "print") and not is_repeated
    return False


def _add_option(
    index: Index,
    function: ast.FunctionDef | ast.Lambda,
    name: str,
    passes: list[ast.AST],
) -> None:
    function.args.kwonlyargs.append(ast.copy_location(ast.arg(name), function))
    function.args.kw_defaults.append(parsed_expression(_DEFAULTS[name], function))
    for call in map(index.parents.get, passes):
        assert isinstance(call, ast.Call)
        keyword = ast.keyword(name, parsed_expression(name, call))
        call.keywords.append(ast.copy_location(keyword, call))
