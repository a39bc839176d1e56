"""Replace an unbounded `lru_cache` by a memo that each caller looks in before it calls.

The function loses its decorator, so its recursion can then lose the machine's stack.
"""

import ast
from typing import NamedTuple

from ojpack.bundler.analysis.calls import function_named
from ojpack.bundler.analysis.index import Index
from ojpack.bundler.optimize.arguments import innermost_first
from ojpack.bundler.optimize.evaluation_order import save
from ojpack.bundler.optimize.lifting import can_lift, lift
from ojpack.bundler.optimize.memo_table import LONGEST_KEY, table_class
from ojpack.bundler.optimize.naming import is_new
from ojpack.bundler.optimize.script import Script, Skipped, listed

# How many positional arguments a call has, and its keywords. `lru_cache` never takes
# one shape's result for another's.
Shape = tuple[int, tuple[str | None, ...]]
_ON_PYPY = 'ON_PYPY = sys.implementation.name == "pypy"'


class _Memo(NamedTuple):
    name: str
    calls: list[ast.Call]
    # A template for the key of one argument, and for what marks a missing result.
    single_key: str
    missing: str
    creation: list[ast.stmt]


def replace_caches(script: Script) -> str:
    index = script.index
    cached = [f for f in index.nodes(ast.FunctionDef) if _is_cached(index, f)]
    if not cached:
        raise Skipped("no function has an unbounded `lru_cache` or `cache`")
    if script.seen.has_finalisers:
        raise Skipped("a finaliser would run at another time")
    plans = {f: memos for f in cached if (memos := _plan(script, f))}
    if not plans:
        raise Skipped(
            f"`{cached[0].name}` is used other than by plain calls", cached[0]
        )
    readers = {f: index.defined[f].reads for f in plans}
    for function, memos in plans.items():
        function.decorator_list = []
        script.insert_before(
            function, [line for memo in memos for line in memo.creation]
        )
        for name in readers[function]:
            if isinstance(attribute := index.parents[name], ast.Attribute):
                _replace_clear(script, attribute, memos)
    memo_of = {
        call: (f, memo)
        for f, memos in plans.items()
        for memo in memos
        for call in memo.calls
    }
    wrappers: dict[str, str] = {}
    for call in innermost_first(script, list(memo_of)):
        function, memo = memo_of[call]
        if isinstance(index.definition(call), ast.FunctionDef) and can_lift(
            script, call
        ):
            _look_before_call(script, call, memo)
        else:
            if memo.name not in wrappers:
                wrappers[memo.name] = _add_wrapper(script, function, call, memo)
            call.args, call.keywords = [
                *call.args,
                *(k.value for k in call.keywords),
            ], []
            script.replace(call.func, ast.Name(wrappers[memo.name], ast.Load()))
    return f"gave {listed(f.name for f in plans)} a memo"


def _is_cached(index: Index, function: ast.FunctionDef) -> bool:
    match function.decorator_list:
        case [
            ast.Call(maker, [ast.Constant(None)], [])
            | ast.Call(maker, [], [ast.keyword("maxsize", ast.Constant(None))])
        ]:
            return index.qualified(maker) == "functools.lru_cache"
        case [decorator]:
            return index.qualified(decorator) == "functools.cache"
    return False


def _plan(script: Script, function: ast.FunctionDef) -> list[_Memo]:
    index = script.index
    shapes: dict[Shape, list[ast.Call]] = {}
    clears = []
    for name in index.defined[function].reads:
        call, parent = index.call_of(name), index.parents[name]
        if function_named(index, name) is not function or not script.is_editable(name):
            return []
        if isinstance(parent, ast.Attribute) and parent.attr == "cache_clear":
            clears.append(parent)
        elif call and not any(isinstance(a, ast.Starred) for a in call.args):
            shape = len(call.args), tuple(keyword.arg for keyword in call.keywords)
            shapes.setdefault(shape, []).append(call)
        else:
            return []
    is_cleared_in_place = all(
        (call := index.call_of(clear)) and isinstance(index.parents[call], ast.Expr)
        for clear in clears
    )
    # Each run of a `def` makes a new cache, which an old `cache_clear` misses.
    is_single = len(shapes) == 1 and index.parents[function] is index.tree
    if any(None in keywords for _, keywords in shapes) or not (
        is_cleared_in_place or is_single
    ):
        return []
    return [_memo(script, function, calls) for calls in shapes.values()]


def _arguments(call: ast.Call) -> list[ast.expr]:
    return [*call.args, *(keyword.value for keyword in call.keywords)]


def _memo(script: Script, function: ast.FunctionDef, calls: list[ast.Call]) -> _Memo:
    values, implementation = script.values, script.target.implementation
    kinds = {k for call in calls for a in _arguments(call) for k in values.kinds(a)}
    results = {kind for call in calls for kind in values.kinds(call)}
    width = len(_arguments(calls[0]))
    # To `lru_cache`, `f(1)` is another call than `f(1.0)` or `f(True)`.
    is_mixed = "unknown" in kinds or (
        "int" in kinds and bool(kinds & {"float", "bool", "instance"})
    )
    is_lone = width == len(calls[0].args) == 1 and is_mixed
    missing = "None"
    if results & {"none", "unknown"}:
        missing = script.define("MISSING = object()")
    code, holes = "{}", {}
    suits_table = kinds <= {"int", "bool"} and 0 < width <= LONGEST_KEY and not is_lone
    if suits_table and missing == "None" and implementation != "cpython":
        code = "TABLE()" if implementation else "TABLE() if ON_PYPY else {}"
        holes["TABLE"] = table_class(
            script, width, holds_numbers=results <= {"int", "float"}
        )
        if not implementation:
            holes["ON_PYPY"] = script.define(_ON_PYPY)
    name = script.fresh(f"{function.name}_memo")
    creation = script.build(f"MEMO = {code}", MEMO=name, **holes)
    single_key = "(KEY if type(KEY) is int else (KEY,))" if is_lone else "KEY"
    return _Memo(name, calls, single_key, missing, creation)


def _look_before_call(script: Script, call: ast.Call, memo: _Memo) -> None:
    statement = lift(script, call, "known")
    for argument in _arguments(call):
        if not script.is_steady(argument):
            save(script, argument, "key")
    arguments = [script.clone(argument) for argument in _arguments(call)]
    key = memo.single_key if len(arguments) == 1 else "(KEY,)"
    result, rest = script.fresh("known"), [statement]
    match statement:
        case ast.Assign([ast.Name(name)]) if is_new(name):
            result, rest = name, []
    marker = "None" if memo.missing == "None" else "MISSING"
    code = f"""
        RESULT = MEMO.get({key}{", MISSING" * (marker != "None")})
        if RESULT is {marker}:
            RESULT = MEMO[{key}] = CALL
    """
    script.replace(call, ast.Name(result, ast.Load()))
    new = script.build(
        code,
        RESULT=result,
        MEMO=memo.name,
        KEY=arguments,
        MISSING=memo.missing,
        CALL=call,
    )
    script.replace_statement(statement, new + rest)


def _add_wrapper(
    script: Script, function: ast.FunctionDef, like: ast.Call, memo: _Memo
) -> str:
    """For the calls that are not made in a function, or that can't be lifted."""
    hints = [*(p.arg for p in function.args.args), *["key"] * len(like.args)]
    names = [f"{hint}_" for hint in hints[: len(like.args)]]
    passed = [*names, *(f"{k.arg}={k.arg}_" for k in like.keywords)]
    names += [f"{keyword.arg}_" for keyword in like.keywords]
    wrapper = script.fresh(f"cached_{function.name}")
    code = f"def WRAPPER({', '.join(names)}): return FUNCTION({', '.join(passed)})"
    (definition,) = script.build(code, WRAPPER=wrapper, FUNCTION=function.name)
    script.insert_after(function, [definition])
    (call,) = (node for node in ast.walk(definition) if isinstance(node, ast.Call))
    _look_before_call(script, call, memo)
    return wrapper


def _replace_clear(script: Script, clear: ast.Attribute, memos: list[_Memo]) -> None:
    statement = script.index.statement(clear)
    script.replace(clear, script.expression("MEMO.clear", MEMO=memos[0].name))
    for memo in memos[1:]:
        script.insert_after(statement, script.build("MEMO.clear()", MEMO=memo.name))
