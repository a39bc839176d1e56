"""The two ways around Python's small stack: a `bootstrap` decorator, and a thread."""

import ast
from collections import deque
from functools import partial

from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import (
    parsed,
    remove,
    replace,
    replace_by_several,
    unused_name,
)

_DRIVER_WORDS = {"append", "pop", "send"}
_BUILTIN_TYPES = (int, str, list, dict, set, deque)
# An exception or an `exit(1)` ends the thread alone, and the exit code stays 0.
_THREAD = """
try:
    {call}
except SystemExit:
    pass
except BaseException as {error}:
    ojpack.report({error})
"""


def drop_bootstrap(index: Index) -> None:
    """Under it, `yield f(x)` is a recursive call, and any other `yield` returns."""
    for driver in filter(_drives_generators, index.nodes(ast.FunctionDef)):
        marks = index.defined[driver].reads
        functions = [index.parents[mark] for mark in marks]
        decorated = [each for each in functions if isinstance(each, ast.FunctionDef)]
        if len(decorated) != len(marks):
            continue
        is_call = partial(_calls_one_of, index, decorated)
        yields = [n for n in index.nodes(ast.Yield) if index.definition(n) in decorated]
        calls = [n for n in yields if is_call(n.value)]
        returns = [index.parents[n] for n in yields if n not in calls]
        # A call that is not yielded gives a generator, which nothing runs.
        has_bare_call = any(
            is_call(node) and index.parents[node] not in calls
            for function in decorated
            for node in ast.walk(function)
        )
        # The driver would also run the generator of a function that isn't decorated.
        others = {index.definition(n) for n in index.nodes(ast.Yield)} - {*decorated}
        generators = [each for each in others if isinstance(each, ast.FunctionDef)]
        has_bare_call |= any(_calls_one_of(index, generators, n.value) for n in yields)
        is_unclear = any(_is_unclear(index, decorated, n.value) for n in yields)
        if (
            has_bare_call
            or is_unclear
            or not all(isinstance(each, ast.Expr) for each in returns)
        ):
            continue
        for node in reversed(calls):
            assert node.value is not None
            replace(index, node, node.value)
        for statement in returns:
            assert isinstance(statement, ast.Expr) and isinstance(
                statement.value, ast.Yield
            )
            replace(index, statement, ast.Return(statement.value.value))
        for function, mark in zip(decorated, marks):
            function.decorator_list.remove(mark)
        remove(index, driver)


def _drives_generators(function: ast.FunctionDef) -> bool:
    nodes = list(ast.walk(function))
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    is_decorator = any(isinstance(node, ast.FunctionDef) for node in function.body)
    has_words = attributes - {"GeneratorType"} == _DRIVER_WORDS
    return is_decorator and has_words and "GeneratorType" in attributes | names


def _calls_one_of(
    index: Index, functions: list[ast.FunctionDef], node: ast.AST | None
) -> bool:
    match node:
        case ast.Call(ast.Name() as name):
            return any(index.defined[n] is index.symbol(name) for n in functions)
        case ast.Call(ast.Attribute(_, word)):
            return any(n.name == word and _is_method(index, n) for n in functions)
    return False


def _is_method(index: Index, function: ast.FunctionDef) -> bool:
    return index.defined[function].scope.kind == "class"


def _is_unclear(
    index: Index, decorated: list[ast.FunctionDef], node: ast.AST | None
) -> bool:
    """Whether only types could tell if this is a call of a decorated function."""
    match node:
        case ast.Call(ast.Attribute(owner, word)) if _calls_one_of(
            index, decorated, node
        ):
            others = (n for n in index.nodes(ast.FunctionDef) if n not in decorated)
            is_shared = any(n.name == word and _is_method(index, n) for n in others)
            is_builtin = any(hasattr(each, word) for each in _BUILTIN_TYPES)
            return is_shared or (is_builtin and ast.unparse(owner) != "self")
        case ast.Call(ast.Name() as name) if not index.qualified(name):
            # It may be another name for a decorated function, as after `go = dfs`.
            uses = (use for each in decorated for use in index.defined[each].reads)
            writes = index.symbol(name).writes
            is_variable = any(not isinstance(n.node, ast.FunctionDef) for n in writes)
            return is_variable and not all(map(index.call_of, uses))
    return False


def drop_thread(index: Index) -> None:
    """A thread that runs while nothing else does is a plain call."""
    for size in index.calls_of("threading.stack_size"):
        if isinstance(statement := index.parents[size], ast.Expr):
            remove(index, statement)
    for made in index.calls_of("threading.Thread"):
        options = {each.arg: each.value for each in made.keywords}
        arguments = options.pop("args", ast.Tuple([], ast.Load()))
        if (
            made.args
            or list(options) != ["target"]
            or not isinstance(arguments, ast.Tuple)
        ):
            continue
        first = index.statement(made)
        rest = _following(index, first)
        words = [ast.unparse(each) for each in rest[:2]]
        used: list[ast.stmt] | None
        match first:
            case ast.Expr(ast.Call(ast.Attribute(owner, "start"))) if owner is made:
                used = [] if _is_last(index, first) else None
            case ast.Assign([ast.Name(name)], value) if value is made:
                if words == [f"{name}.start()", f"{name}.join()"]:
                    used = rest[:2]
                elif words == [f"{name}.start()"] and _is_last(index, rest[0]):
                    used = rest
                else:
                    used = None
            case _:
                used = None
        if used is not None:
            _call_in_place(index, first, options["target"], arguments.elts)
            for statement in used:
                remove(index, statement)


def _call_in_place(
    index: Index, made: ast.stmt, target: ast.expr, arguments: list[ast.expr]
) -> None:
    """The main thread evaluates the arguments, so their errors end the program."""
    names = [unused_name(index, f"argument_{n}") for n, _ in enumerate(arguments, 1)]
    steps = [f"{name} = {ast.unparse(each)}" for name, each in zip(names, arguments)]
    steps.append(
        _THREAD.format(
            call=f"({ast.unparse(target)})({', '.join(names)})",
            error=unused_name(index, "thread_error"),
        )
    )
    replace_by_several(index, made, [parsed(code, made) for code in steps])
    index.tree.body.insert(0, parsed("import ojpack", index.tree.body[0]))


def _following(index: Index, statement: ast.stmt) -> list[ast.stmt]:
    for _, block in ast.iter_fields(index.parents[statement]):
        if isinstance(block, list) and statement in block:
            return block[block.index(statement) + 1 :]
    return []


def _is_last(index: Index, statement: ast.stmt) -> bool:
    """Whether the main thread has nothing left to do after it."""
    parent = index.parents[statement]
    if _following(index, statement):
        return False
    if isinstance(parent, ast.FunctionDef):
        calls = [index.statement(name) for name in index.defined[parent].reads]
        return all(
            not index.holds(parent, each) and _is_last(index, each) for each in calls
        )
    return isinstance(parent, ast.Module) or (
        isinstance(parent, ast.If) and _is_last(index, parent)
    )
