"""Comprehensions and generator expressions, as loops."""

import ast
from collections.abc import Callable
from functools import partial

from ojpack.analysis.values.types import (
    BOOL,
    BYTES,
    INT,
    STR,
    Container,
    Method,
    Standard,
    Type,
    members,
)
from ojpack.cpp.code.lines import Line, braced
from ojpack.cpp.code.literals import literal
from ojpack.cpp.code.unused import mark
from ojpack.cpp.code.values import Effect, Value, negated
from ojpack.cpp.layout.kinds import iterator_of, joined, list_of
from ojpack.cpp.lowering.constructs.assignments import for_each
from ojpack.cpp.lowering.operations.comparisons import comparison
from ojpack.cpp.lowering.operations.hoisting import hoisting_rows
from ojpack.cpp.lowering.operations.iteration import iterable
from ojpack.cpp.lowering.operations.operators import binary
from ojpack.cpp.lowering.operations.rows import by_row
from ojpack.cpp.lowering.state.body import Body
from ojpack.cpp.lowering.state.conversions import (
    assignable,
    converted,
    list_of_values,
    stored,
    truth,
)
from ojpack.cpp.lowering.state.displays import dict_of_values, set_of_values

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def loops(
    body: Body,
    clauses: list[ast.comprehension],
    innermost: Callable[[], None],
    first: Value | None = None,
) -> None:
    """`first` is the first clause's iterable, if it has been evaluated."""
    if not clauses:
        innermost()
        return
    clause, *rest = clauses

    def filtered(tests: list[ast.expr]) -> None:
        if not tests:
            loops(body, rest, innermost)
            return
        test = body.test(tests[0])
        after = [*tests[1:], *(each.iter for each in rest), *_results(body, clause)]
        if test.constant is False or not body.copy.is_reached(after[0]):
            body.discard(test)
            return
        with body.nested() as block:
            filtered(tests[1:])
        body.emit_block(f"if ({test.text})", block, test.effects)

    items = first or body.value(clause.iter)
    for_each(body, clause.target, items, clause.iter, partial(filtered, clause.ifs))


def _eager_loops(
    body: Body, node: Comprehension, innermost: Callable[[], None]
) -> None:
    with hoisting_rows(body, node):
        loops(body, node.generators, innermost)


def _results(body: Body, clause: ast.comprehension) -> list[ast.expr]:
    node = body.index.parents[clause]
    assert isinstance(node, Comprehension)
    return [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]


def made_type(body: Body, node: Comprehension) -> Container:
    type_ = body.copy.type_of(node)
    body.spell(type_)
    assert isinstance(type_, Container)
    return list_of(type_.parts[0]) if isinstance(node, ast.GeneratorExp) else type_


def empty(body: Body, type_: Container) -> Value:
    if type_.kind == "dict":
        return dict_of_values(body, type_, [])
    make = list_of_values if type_.kind == "list" else set_of_values
    return make(body, type_.parts[0], [])


def may_stop(body: Body, node: ast.GeneratorExp) -> bool:
    """Whether a handler may see that a generator makes StopIteration a RuntimeError.

    The loop that takes the place of a generator expression would let it through.
    """
    if not body.program.catches_stops:
        return False
    for inner in ast.walk(node):
        match body.copy.type_of(inner):
            case Standard("builtins.next") | Method(_, "__next__"):
                return True
        if body.copy.callees(inner):
            return True
    return False


def collected(body: Body, node: Comprehension) -> Value:
    """A generator expression's items are collected into a list."""
    type_ = made_type(body, node)
    if numbers := split_ints(body, node):
        return by_row(body, f"builtins.{type_.kind}", node, numbers, expected=type_)
    result = body.held(empty(body, type_), "items")
    fill(body, node, result)
    return result


def fill(body: Body, node: Comprehension, result: Value) -> None:
    assert isinstance(result.type, Container)
    kind = result.type.kind

    def add() -> None:
        values = body.values(_results(body, node.generators[0]))
        method = {"list": "list.append", "set": "set.add"}.get(kind, "operator.setitem")
        # Nothing else can see the new container change.
        before = body.block.effects
        for each in values:
            before |= each.effects
        body.discard(by_row(body, method, node, result, *values))
        body.block.effects = before

    _eager_loops(body, node, add)


def split_ints(body: Body, node: ast.expr) -> Value | None:
    """`map(int, line.split())` and its comprehension need no list of words."""
    text = text_split_into_ints(body, node)
    return by_row(body, "ojpack.split_ints", node, body.value(text)) if text else None


def text_split_into_ints(body: Body, node: ast.expr) -> ast.expr | None:
    match node:
        case ast.Call(function, [convert, source], []) if _is(body, function, "map"):
            pass
        case ast.ListComp(
            ast.Call(convert, [ast.Name(read)], []), [clause]
        ) | ast.GeneratorExp(ast.Call(convert, [ast.Name(read)], []), [clause]) if (
            ast.unparse(clause.target) == read and not clause.ifs
        ):
            source = clause.iter
        case _:
            return None
    match source:
        case ast.Call(ast.Attribute(text, "split"), [], []) if _is(
            body, convert, "int"
        ):
            if body.copy.type_of(text) in (STR, BYTES):
                return text
    return None


def _is(body: Body, node: ast.expr, builtin: str) -> bool:
    is_name = isinstance(node, ast.Name)
    return is_name and body.copy.type_of(node) == Standard(f"builtins.{builtin}")


def generator(body: Body, node: ast.GeneratorExp) -> Value:
    """A coroutine. Python evaluates the first iterable at once, and the rest later."""
    if numbers := split_ints(body, node):
        return numbers
    item = made_type(body, node).parts[0]
    source = node.generators[0].iter
    first = stored(body, iterable(body, body.value(source), source))
    name = body.fresh_name("items")
    captures = [f"{name} = {first.text}"]
    outer_frames = body.frames
    if body.program.closures.is_inline(node):
        captures.insert(0, "&")
    elif body.copy in body.frames:
        captures.append("frame")
        body.frames = body.frames_from("frame", body.copy)
    with body.nested() as block:
        items = Value(name, first.type, is_atom=True)
        loops(
            body, node.generators, lambda: give(body, body.value(node.elt), item), items
        )
    body.frames = outer_frames
    head = Line(f"[{', '.join(captures)}]() mutable -> {body.spell(iterator_of(item))}")
    lines = braced(head, [*block.lines, Line("co_return;")])
    text = "\n".join(line.text for line in lines)
    return Value(f"py::generate({text})", iterator_of(item), effects=first.effects)


def give(body: Body, value: Value, item: Type) -> None:
    value = stored(body, converted(body, value, item))
    # GCC mishandles the temporaries of an expression that suspends.
    body.emit(f"co_yield {body.held(value, 'item').text};", Effect.WRITES)


def reduction(
    body: Body, name: str, call: ast.Call, node: ast.GeneratorExp
) -> Value | None:
    """`sum`, `min`, `max`, `any` or `all` of a generator expression, as one loop."""
    if len(call.args) != 1 or call.keywords or text_split_into_ints(body, node):
        return None
    if name in ("any", "all"):
        return _search(body, node, stops_at=name == "any")
    type_ = body.copy.type_of(call)
    if name not in ("sum", "min", "max") or not members(type_):
        return None
    result = Value(
        body.fresh_name("total" if name == "sum" else "best"), type_, is_atom=True
    )
    if name == "sum":
        type_ = joined([type_, INT]) if INT not in members(type_) else type_
        result = Value(result.text, type_, is_atom=True)
        zero = assignable(body, literal(0), type_)
        body.emit(f"{body.spell(type_)} {result.text} = {zero.text};")

        def add() -> None:
            total = binary(body, "add", call, type_, result, body.value(node.elt))
            text = assignable(body, total, type_).text
            body.emit(f"{result.text} = {text};", total.effects)

        _eager_loops(body, node, add)
        return result
    is_empty = body.fresh_name("is_empty")
    body.emit(f"{body.spell(type_)} {result.text}{{}};")
    body.emit(f"bool {is_empty} = true;")

    def keep_better() -> None:
        value = stored(body, converted(body, body.value(node.elt), type_))
        value = body.repeatable(value)
        with body.nested() as block:
            order = "lt" if name == "min" else "gt"
            is_better = truth(body, comparison(body, order, call, value, result))
            body.emit(
                f"if ({is_better.text}) {result.text} = {value.text};",
                is_better.effects,
            )
        with body.nested() as first:
            body.emit(f"{result.text} = {value.text};")
            body.emit(f"{is_empty} = false;")
        body.emit_block(f"if ({is_empty})", first)
        body.emit_block("} else", block)

    _eager_loops(body, node, keep_better)
    message = '"arg is an empty sequence"_s'
    body.emit(f'if ({is_empty}) py::raise("ValueError", {message});', Effect.RAISES)
    return result


def _search(body: Body, node: ast.GeneratorExp, stops_at: bool) -> Value:
    result = Value(body.fresh_name("is_found"), BOOL, is_atom=True)
    label = body.fresh_name("found") if len(node.generators) > 1 else None
    has_jumped = False
    body.emit(f"{mark(result.text)}bool {result.text} = false;")

    def check() -> None:
        nonlocal has_jumped
        test = body.test(node.elt)
        with body.nested() as block:
            body.emit(f"{result.text} = true;")
            body.emit(f"goto {label};" if label else "break;")
        test, has_jumped = test if stops_at else negated(test), True
        body.emit_block(f"if ({test.text})", block, test.effects)

    _eager_loops(body, node, check)
    if label and has_jumped:
        body.emit(f"{label}:;")
    return result if stops_at else negated(result)
