"""Unfolds a comprehension, or a generator with the call around it, into loops."""

import ast
from typing import NamedTuple

from ojpack.bundler.analysis.index import Symbol
from ojpack.bundler.optimize.closure_cells import runs_at_once
from ojpack.bundler.optimize.script import Script

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
# These take all the items before they look at any, so a list does as well.
_COLLECTORS = ("list", "tuple", "sorted")


class _Recipe(NamedTuple):
    """Templates, in which RESULT is the result and ITEM the comprehension's item."""

    hint: str
    before: str
    each: str
    after: str = ""
    # The test that leaves an outer loop, after an inner one.
    is_done: str = ""


_LIST = _Recipe("items", "RESULT = []", "RESULT.append(ITEM)")
_SET = _Recipe("members", "RESULT = set()", "RESULT.add(ITEM)")
_DICT = _Recipe("entries", "RESULT = {}", "key = KEY\nRESULT[key] = ITEM")
_SUM = _Recipe("total", "RESULT = START", "RESULT = RESULT + ITEM")
_ANY = _Recipe(
    "found", "RESULT = False", "if ITEM:\n RESULT = True\n break", is_done="RESULT"
)
_ALL = _Recipe(
    "holds",
    "RESULT = True",
    "if not ITEM:\n RESULT = False\n break",
    is_done="not RESULT",
)


def _extreme(word: str, has_default: bool) -> _Recipe:
    beats = "item < RESULT" if word == "min" else "item > RESULT"
    return _Recipe(
        "least" if word == "min" else "greatest",
        f"RESULT, EMPTY = {'START' if has_default else 0}, True",
        f"item = ITEM\nif EMPTY or {beats}: RESULT, EMPTY = item, False",
        "" if has_default else f"if EMPTY:\n # Raises Python's own error.\n {word}(())",
    )


def can_unfold(script: Script, node: Comprehension) -> bool:
    index = script.index
    if any(loop.is_async for loop in node.generators) or not _recipe(script, node):
        return False
    # As a function's variable, one that a closure keeps would be shared by every run.
    return all(
        runs_at_once(index, scope.node)
        for symbol in _variables(script, node)
        for use in symbol.uses
        for scope in use.scope.chain()
        if scope is not symbol.scope and symbol.scope in scope.chain()
    )


def consumer_of(script: Script, node: Comprehension) -> ast.expr:
    """What `unfold` computes: the comprehension itself, or the call around it."""
    call, recipe = script.index.parents[node], _recipe(script, node)
    is_consumed = isinstance(node, ast.GeneratorExp) and recipe not in (_LIST, _SET)
    return call if is_consumed and isinstance(call, ast.Call) else node


def unfold(script: Script, node: Comprehension) -> tuple[str, list[ast.stmt]]:
    """A new variable, and the statements that give it the value of `consumer_of`."""
    recipe, whole = _recipe(script, node), consumer_of(script, node)
    assert recipe
    for symbol in _variables(script, node):
        name = script.fresh(symbol.name)
        for use in symbol.uses:
            use.node.id = name
    extras = (
        [*whole.args[1:], *(k.value for k in whole.keywords)]
        if isinstance(whole, ast.Call)
        else []
    )
    result, is_empty = script.fresh(recipe.hint), script.fresh("is_empty")

    def build(code: str) -> list[ast.stmt]:
        parts = vars(node)
        return script.build(
            code,
            RESULT=result,
            EMPTY=is_empty,
            START=extras[0] if extras else 0,
            ITEM=parts.get("elt") or parts["value"],
            KEY=parts.get("key", 0),
        )

    body = build(recipe.each)
    for loop in reversed(node.generators):
        for test in reversed(loop.ifs):
            body = script.build("if TEST: BODY", TEST=test, BODY=body)
        body = script.build(
            "for NAMES in ITEMS: BODY", NAMES=loop.target, ITEMS=loop.iter, BODY=body
        )
        if recipe.is_done and loop is not node.generators[0]:
            body += build(f"if {recipe.is_done}: break")
    return result, [*build(recipe.before), *body, *build(recipe.after)]


def _variables(script: Script, node: Comprehension) -> list[Symbol]:
    names = (n for loop in node.generators for n in ast.walk(loop.target))
    bound = (n for n in names if isinstance(n, ast.Name) and type(n.ctx) is ast.Store)
    return list(dict.fromkeys(map(script.index.symbol, bound)))


def _recipe(script: Script, node: Comprehension) -> _Recipe | None:
    if not isinstance(node, ast.GeneratorExp):
        return {ast.ListComp: _LIST, ast.SetComp: _SET, ast.DictComp: _DICT}[type(node)]
    index, seen = script.index, script.seen
    call = index.parents[node]
    # A generator turns a StopIteration into a RuntimeError, and a loop doesn't.
    if seen.use_of("builtins.StopIteration", "builtins.RuntimeError"):
        return None
    if isinstance(call, ast.Starred):
        return (
            _LIST
            if isinstance(index.parents[call], ast.Call | ast.List | ast.Tuple)
            else None
        )
    if not isinstance(call, ast.Call) or call.args[:1] != [node]:
        return None
    extras = [*call.args[1:], *(keyword.value for keyword in call.keywords)]
    if not all(script.is_steady(e) or isinstance(e, ast.Lambda) for e in extras):
        return None
    options = [keyword.arg for keyword in call.keywords]
    match call.func, (index.callees.get(call) or "").removeprefix("builtins."), len(
        call.args
    ), options:
        case ast.Attribute(ast.Constant(), "join"), _, 1, []:
            return _LIST
        case _, word, 1, _ if word in _COLLECTORS:
            return _LIST
        case _, "set" | "frozenset", 1, [] if not seen.defines("__hash__"):
            return _LIST
        case _, "any" | "all" as word, 1, []:
            return _ANY if word == "any" else _ALL
        case _, "min" | "max" as word, 1, [] | ["default"]:
            return _extreme(word, bool(options))
        case _, "sum", 1 | 2, []:
            kinds = script.values.kinds(call)
            if not kinds & {"float", "unknown"}:
                return _SUM
            # From Python 3.12, `sum` adds floats more exactly than `+` does.
            return None if extras or seen.defines("__radd__") else _LIST
    return None
