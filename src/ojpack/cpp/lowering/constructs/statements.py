"""Each kind of statement, with the user's comments around it."""

import ast
from collections.abc import Callable, Sequence
from functools import partial

from ojpack.analysis.values.types import NEVER, Function, Method, Standard
from ojpack.cpp.code.lines import Block, Line
from ojpack.cpp.code.literals import NONE_VALUE, quoted
from ojpack.cpp.code.values import ANY_CALL, Effect, Value, negated
from ojpack.cpp.layout.kinds import item_of, kind_of
from ojpack.cpp.layout.spelling import UnknownType
from ojpack.cpp.lowering.constructs.assignments import assign, delete, for_each
from ojpack.cpp.lowering.constructs.comprehensions import (
    empty,
    fill,
    give,
    made_type,
    text_split_into_ints,
)
from ojpack.cpp.lowering.constructs.definitions import (
    define_class,
    define_function,
    import_names,
)
from ojpack.cpp.lowering.constructs.expressions import short_circuit
from ojpack.cpp.lowering.constructs.jumps import (
    assert_,
    leave_function,
    leave_loop,
    raise_,
    try_,
)
from ojpack.cpp.lowering.constructs.patterns import matches
from ojpack.cpp.lowering.constructs.updates import update
from ojpack.cpp.lowering.operations.hoisting import hoisting_rows
from ojpack.cpp.lowering.operations.iteration import loop_range
from ojpack.cpp.lowering.state.body import Body, Jump, NeverReturns, PythonRaises
from ojpack.cpp.lowering.state.comments import (
    comments_above,
    docstring_lines,
    heading,
    with_comment_beside,
)
from ojpack.cpp.lowering.state.conversions import shared
from ojpack.cpp.lowering.state.displays import taking
from ojpack.cpp.lowering.state.variables import declare, needs_declaring, place
from ojpack.cpp.refusal import Obstacle
from ojpack.syntax.tree import blocks_of

_FILES = ("StringIO", "BytesIO")
_FIELD = "dataclasses.field"


def lower_block(body: Body, block: Sequence[ast.stmt]) -> None:
    outer = body.origin
    for statement in block:
        if body.block.has_ended:
            break
        if not body.copy.is_reached(statement):
            body.cut_off()
            break
        body.origin = body.program.tree.origin(statement)
        program, known = body.program, len(body.program.constant_lines)
        with body.aside() as own:
            _guarded(body, statement)
        constants = program.constant_lines[known:]
        if isinstance(statement, ast.Assign) and constants and not own.lines:
            above = [line for line in heading(program, statement) if line.text]
            beside = with_comment_beside(program, statement, constants)
            program.constant_lines[known:] = [n for n in above if n.origin] + beside
            body.block.lines += [line for line in above if not line.origin]
            continue
        body.block.lines += comments_above(program, statement)
        own.lines = with_comment_beside(program, statement, own.lines)
        if own.lines and body.program.is_traced:
            trace(body)
        body.splice(own)
    body.origin = outer


def trace(body: Body) -> None:
    if body.origin:
        where = f"{body.origin.path}:{body.origin.line}"
        body.emit(f"py::trace_line = {quoted(where)};")


def _guarded(body: Body, statement: ast.stmt) -> None:
    """An obstacle is noted, and the statements inside and after it are tried too."""
    jumps, frames = len(body.jumps), body.frames
    try:
        for variable in body.program.variables.declared_before.get(
            (body.copy, statement), ()
        ):
            if needs_declaring(body, variable):
                declare(body, variable)
        _statement(body, statement)
    except NeverReturns:
        body.cut_off()
    except PythonRaises as error:
        body.raise_now(error)
    except (Obstacle, UnknownType) as obstacle:
        body.program.note(obstacle, statement)
        body.jumps[jumps:], body.frames = [Jump(is_loop=True)], frames
        if not isinstance(statement, ast.FunctionDef):
            for inner in blocks_of(statement):
                with body.nested():
                    body.statements(
                        [each for each in inner if isinstance(each, ast.stmt)]
                    )
        body.jumps.pop()


def _statement(body: Body, node: ast.stmt) -> None:
    match node:
        case ast.Expr(ast.Constant(str(text))):
            body.block.lines += docstring_lines(body.program, node, text)
        case ast.Expr(ast.Yield() | ast.YieldFrom() as given):
            _yield(body, given)
        case ast.Expr(ast.Constant()) | ast.Pass() | ast.Global() | ast.Nonlocal():
            pass
        case ast.Expr(value):
            body.discard(body.value(value))
        case ast.Assign(targets, value):
            _assignment(body, targets, value)
        case ast.AnnAssign(target, _, value):
            is_field = (
                isinstance(value, ast.Call) and body.index.callees[value] == _FIELD
            )
            if value and not is_field:
                _assignment(body, [target], value)
        case ast.AugAssign():
            update(body, node)
        case ast.Delete(targets):
            for each in targets:
                delete(body, each)
        case ast.If(test, then, otherwise):
            _if(
                body,
                body.test(test),
                then,
                partial(body.statements, otherwise),
                otherwise,
            )
        case ast.While() | ast.For():
            with hoisting_rows(body, node):
                _loop(body, node)
        case ast.Break() | ast.Continue():
            leave_loop(body, type(node).__name__.lower())
        case ast.Return(value):
            leave_function(body, body.value(value) if value else NONE_VALUE)
        case ast.Raise(error):
            raise_(body, error)
        case ast.Assert():
            assert_(body, node)
        case ast.Try():
            try_(body, node)
        case ast.With(items, inner):
            _with(body, items)
            body.statements(inner)
        case ast.Match(subject, cases):
            _cases(body, body.held(body.value(subject), "subject"), cases)
        case ast.FunctionDef():
            define_function(body, node)
        case ast.ClassDef():
            define_class(body, node)
        case ast.Import() | ast.ImportFrom():
            import_names(body, node)
        case _:
            start = ast.unparse(node).partition("\n")[0]
            raise Obstacle(f"the C++ has no `{start}`", "Write it in a plainer way.")


def _assignment(body: Body, targets: list[ast.expr], node: ast.expr) -> None:
    match targets, node:
        case [ast.Name("__slots__" | "__all__")], _:
            return
        case [ast.Name() as name], ast.ListComp() | ast.SetComp() | ast.DictComp():
            variable = body.copy.variable(name)
            is_plain = variable not in body.program.variables.checked
            if (
                is_plain
                and variable.type == body.copy.type_of(node)
                and not text_split_into_ints(body, node)
            ):
                if needs_declaring(body, variable):
                    declare(body, variable, empty(body, made_type(body, node)))
                    fill(body, node, place(body, variable)[1])
                    return
    value = body.value(node)
    if len(targets) > 1:
        value = body.held(shared(body, value))
    for target in targets:
        assign(body, target, value)


def _yield(body: Body, node: ast.Yield | ast.YieldFrom) -> None:
    if body.is_in_handler:
        raise Obstacle("the C++ can't yield inside `except`", "Yield after the `try`.")
    item = item_of(body.copy.result) or NEVER
    if isinstance(node, ast.Yield):
        give(body, body.value(node.value) if node.value else NONE_VALUE, item)
        return
    items = body.value(node.value)
    if items.type == body.copy.result and _can_enter(body, node):
        inner = body.fresh_name("inner")
        body.emit(f"{body.spell(items.type)} {inner} = {items.text};", items.effects)
        body.emit(f"co_yield py::enter({inner});", ANY_CALL)
        return
    items = loop_range(body, items, node)
    each = Value(body.fresh_name("item"), item_of(items.type) or NEVER, is_atom=True)
    with body.nested() as block:
        give(body, each, item)
    head = f"for ({body.spell(each.type)} {each.text} : {items.text})"
    body.emit_block(head, block, items.effects | taking(items))


def _can_enter(body: Body, node: ast.YieldFrom) -> bool:
    """Whether its generator is new, and no handler awaits that generator's errors."""
    if not isinstance(node.value, ast.Call):
        return False
    callee = body.copy.type_of(node.value.func)
    called = callee.function if isinstance(callee, Method) else callee
    has_try = any(isinstance(n, ast.Try | ast.With) for n in ast.walk(body.copy.node))
    return (
        isinstance(called, Function)
        and called.definition in body.program.generators
        and not getattr(called.definition, "decorator_list", None)
        and not has_try
    )


def _if(
    body: Body,
    test: Value,
    then: list[ast.stmt],
    lower_rest: Callable[[], None],
    rest: Sequence[ast.stmt],
) -> None:
    """`rest` starts with the first statement that `lower_rest` may write."""
    if test.constant is False or not body.copy.is_reached(then[0]):
        body.discard(test)
        lower_rest()
        return
    if test.constant or (rest and not body.copy.is_reached(rest[0])):
        body.discard(test)
        body.statements(then)
        return
    with body.nested() as first:
        body.statements(then)
    with body.nested() as second:
        lower_rest()
    body.emit_block(f"if ({test.text})", first, test.effects)
    if _is_one_if(second):
        opening, *lines = second.lines
        body.block.lines[-1] = Line(f"}} else {opening.text}", opening.origin)
        body.splice(Block(lines, second.effects))
    elif second.lines:
        body.emit_block("} else", second)
    body.block.has_ended = first.has_ended and second.has_ended


def _is_one_if(block: Block) -> bool:
    outermost = [line.text for line in block.lines if line.text[:1] not in (" ", "")]
    return (
        bool(outermost)
        and outermost[0] == block.lines[0].text
        and outermost[0].startswith("if (")
        and outermost[-1] == "}"
        and all(text.startswith("} else") for text in outermost[1:-1])
    )


def _cases(body: Body, subject: Value, cases: list[ast.match_case]) -> None:
    if cases:
        case, *rest = cases
        test = matches(body, case.pattern, subject)
        if case.guard and body.copy.is_reached(case.guard):
            test = short_circuit(body, test, True, partial(body.test, case.guard))
        _if(body, test, case.body, partial(_cases, body, subject, rest), [])


def _loop(body: Body, node: ast.While | ast.For) -> None:
    jump = Jump(is_loop=True)
    jump.has_else = bool(node.orelse)

    def rounds() -> None:
        body.jumps.append(jump)
        body.statements(node.body)
        body.jumps.pop()

    if isinstance(node, ast.For):
        for_each(body, node.target, body.value(node.iter), node.iter, rounds)
    else:
        head, effects = "true", Effect.NONE
        with body.nested() as block:
            if body.program.is_traced:
                trace(body)
            test = body.test(node.test)
            if not body.copy.is_reached(node.body[0]):
                body.discard(test)
                body.end_with("break;")
            elif not block.lines:
                head, effects = test.text, test.effects
            elif test.constant is not True:
                body.emit(f"if ({negated(test).text}) break;", test.effects)
            rounds()
        body.emit_block(f"while ({head})", block, effects)
    if node.orelse:
        with body.nested() as block:
            body.statements(node.orelse)
        body.emit_block("/* else */", block)
    if jump.label:
        body.emit(f"{jump.label}:;")


def _with(body: Body, items: list[ast.withitem]) -> None:
    for item in items:
        value = body.value(item.context_expr)
        if not isinstance(value.type, Standard) and kind_of(value.type) not in _FILES:
            raise Obstacle(
                "the C++ has `with` only for `open(0)`, and where every `__exit__` "
                "ignores the exception",
                "Use `try` and `finally`.",
            )
        if item.optional_vars:
            assign(body, item.optional_vars, value)
