"""`break`, `continue`, `return`, and exceptions: all that leaves a block early."""

import ast
import builtins
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ojpack.analysis.values.types import Class, Standard
from ojpack.cpp.code.lines import Block
from ojpack.cpp.code.literals import NONE_VALUE, literal, quoted
from ojpack.cpp.code.values import Value, negated, of_parts
from ojpack.cpp.layout.kinds import EXCEPTION
from ojpack.cpp.lowering.operations.foreseen_errors import ERRORS
from ojpack.cpp.lowering.operations.formatting import concatenated, formatted
from ojpack.cpp.lowering.state.body import Body, Jump, NeverReturns
from ojpack.cpp.lowering.state.conversions import assignable, tuple_of
from ojpack.cpp.refusal import Obstacle

_KNOWN_TO_RUNTIME = ("IndexError", "KeyError", "NotImplementedError")


def leave_loop(body: Body, word: str) -> None:
    """`word` is "break" or "continue"."""
    jump = body.jumps[-1]
    if not jump.is_loop:
        _through_finally(body, jump, partial(leave_loop, body, word))
    elif word == "break" and jump.has_else:
        jump.label = jump.label or body.fresh_name("after_else")
        body.end_with(f"goto {jump.label};")
    else:
        body.end_with(f"{word};")


def _through_finally(body: Body, jump: Jump, go_on: Callable[[], None]) -> None:
    jump.continuations.append(go_on)
    jump.label = jump.label or body.fresh_name("clean_up")
    body.emit(f"{jump.choice} = {len(jump.continuations)};")
    body.end_with(f"goto {jump.label};")


def leave_function(body: Body, value: Value) -> None:
    type_ = body.copy.result
    is_generator = body.copy.node in body.program.generators
    has_value = body.program.is_passed(type_) and not is_generator
    if has_value:
        value = assignable(body, value, type_)
    else:
        body.discard(value)
    if jump := next((each for each in reversed(body.jumps) if not each.is_loop), None):
        result = Value(f"{jump.choice}_result", type_, is_atom=True)
        if has_value:
            body.emit(f"{result.text} = {value.text};", value.effects)
            jump.keeps_result = True
        after = result if has_value else NONE_VALUE
        _through_finally(body, jump, partial(leave_function, body, after))
    elif has_value:
        body.end_with(f"return {value.text};")
    else:
        body.end_with("co_return;" if is_generator else "return;")


def raise_(body: Body, error: ast.expr | None) -> None:
    is_caught = isinstance(error, ast.Name) and body.index.symbol(error) in body.handled
    if error is None and body.is_in_handler:
        body.end_with("throw;")
    elif error is None and _may_run_in_handler(body):
        raise Obstacle("this `raise` is outside its `except`", "Name the exception.")
    elif error is None:
        body.end_with('py::raise("RuntimeError", "No active exception"_s);')
    elif is_caught:
        body.end_with(f"throw {body.value(error).text};")
    elif isinstance(error, ast.Call):
        _raise_new(body, error.func, error.args)
    else:
        _raise_new(body, error, [])


def _may_run_in_handler(body: Body) -> bool:
    handlers = body.index.nodes(ast.ExceptHandler)
    inside = [node for handler in handlers for node in ast.walk(handler)]
    return any(copy.callees(n) for copy in body.program.typed.copies for n in inside)


def _raise_new(body: Body, class_: ast.expr, arguments: list[ast.expr]) -> None:
    name, *bases = _lineage(body, class_)
    values = body.values(arguments)
    if name == "SystemExit":
        body.call(of_parts(Standard("sys.exit")), values, class_)
    message = (
        values[0] if len(values) == 1 else tuple_of(values) if values else literal("")
    )
    if "KeyError" in (name, *bases) and len(values) == 1:
        message = formatted(body, message, "r", literal(""))
    text = concatenated(body, [message])
    more = f", {quoted(' '.join(bases))}" if bases else ""
    body.end_with(f"py::raise({quoted(name)}, {text.text}{more});")


def _lineage(body: Body, class_: ast.expr) -> list[str]:
    """An exception class's name, and its bases' names unless the runtime knows them."""
    match body.copy.type_of(class_):
        case Standard(name) if _builtin_exception(name):
            lineage = _builtin_exception(name)
            is_known = lineage[0] in _KNOWN_TO_RUNTIME or "Exception" in lineage[:2]
            return lineage[:1] if is_known else lineage
        case Class(definition):
            classes = body.program.classes
            own = classes.own_bases(definition)
            bases = [
                n
                for b in classes.standard_bases(definition)
                for n in _builtin_exception(b)
            ]
            if bases and not classes.names_in(definition):
                return list(dict.fromkeys([*(each.name for each in own), *bases]))
    raise Obstacle(
        f"the C++ can't raise or catch `{ast.unparse(class_)}`",
        "Use a builtin exception, or a subclass of one with an empty body.",
    )


def _builtin_exception(name: str) -> list[str]:
    found = getattr(builtins, name.removeprefix("builtins."), None)
    if isinstance(found, type) and issubclass(found, BaseException):
        return [each.__name__ for each in found.__mro__[:-1]]
    return []


def assert_(body: Body, node: ast.Assert) -> None:
    fails = negated(body.test(node.test))
    if fails.constant is False:
        return
    with body.nested() as block:
        if node.msg and not body.copy.is_reached(node.msg):
            raise NeverReturns
        message = (
            concatenated(body, [body.value(node.msg)]) if node.msg else literal("")
        )
        body.end_with(f'py::raise("AssertionError", {message.text});')
    body.emit_block(f"if ({fails.text})", block, fails.effects)


def try_(body: Body, node: ast.Try) -> None:
    if not node.finalbody:
        _try_except(body, node)
        return
    jump, error = Jump(is_loop=False), body.fresh_name("pending_error")
    jump.choice = body.fresh_name("way_out")
    body.jumps.append(jump)
    with body.nested() as block:
        _try_except(body, node) if node.handlers else body.statements(node.body)
    body.jumps.pop()
    body.emit(f"py::Optional<py::Exception> {error};")
    if jump.continuations:
        body.emit(f"int {jump.choice} = 0;")
    if jump.keeps_result:
        body.emit(f"{body.spell(body.copy.result)} {jump.choice}_result{{}};")
    body.emit_block("try", block)
    with body.nested() as keep:
        body.emit(f"{error} = {(caught := body.fresh_name('error'))};")
    body.emit_block(f"}} catch (const py::Exception& {caught})", keep)
    with body.nested() as final:
        body.statements(node.finalbody)
    body.emit_block(f"{jump.label}:" if jump.label else "", final)
    body.emit(f"if (!{error}.is_none()) throw *{error};")
    for number, go_on in enumerate(jump.continuations, 1):
        with body.nested() as way:
            go_on()
        body.emit_block(f"if ({jump.choice} == {number})", way)


def _try_except(body: Body, node: ast.Try) -> None:
    outer, label = body.handler_labels, body.fresh_name("on_error")
    labels = body.handler_labels = {(node, n): label for n in _foreseeable(body, node)}
    with body.nested() as block:
        body.statements(node.body)
    body.handler_labels = outer
    error = Value(body.fresh_name("error"), EXCEPTION, is_atom=True)
    if labels and any(f"goto {label};" in line.text for line in block.lines):
        body.emit_block("try", block)
        _handler_at_label(body, node, error, label)
        return
    has_failed = body.fresh_name("has_failed") if node.orelse else None
    if has_failed:
        body.emit(f"bool {has_failed} = false;")
    body.emit_block("try", block)
    was_in_handler, body.is_in_handler = body.is_in_handler, True
    with body.nested() as handlers:
        if has_failed:
            body.emit(f"{has_failed} = true;")
        for position, handler in enumerate(node.handlers):
            test = _catches(body, handler, error)
            words = ["} else"] * (position > 0) + [f"if ({test})"]
            body.emit_block(" ".join(words), _handler(body, handler, error))
        with body.nested() as rest:
            body.emit("throw;")
        body.emit_block("} else", rest)
    body.is_in_handler = was_in_handler
    body.emit_block(f"}} catch (const py::Exception& {error.text})", handlers)
    if has_failed:
        with body.nested() as block:
            body.statements(node.orelse)
        body.emit_block(f"if (!{has_failed})", block)


def _foreseeable(body: Body, node: ast.Try) -> list[str]:
    """The errors that its only handler takes, if that never looks at the exception."""
    [handler, *others] = node.handlers
    raises = (each for each in ast.walk(handler) if isinstance(each, ast.Raise))
    if others or handler.name or any(each.exc is None for each in raises):
        return []
    caught: set[str] = set()
    with suppress(Obstacle):  # it is reported after those of the `try` block
        caught.update(_caught_names(body, handler))
    return [each for each in ERRORS if caught.intersection(_builtin_exception(each))]


def _handler_at_label(body: Body, node: ast.Try, error: Value, label: str) -> None:
    """No `goto` may enter a `catch`, so the handler stands after it."""
    [handler] = node.handlers
    with body.nested() as block:
        body.emit(f"if ({_catches(body, handler, error)}) goto {label};")
        body.emit("throw;")
    body.emit_block(f"}} catch (const py::Exception& {error.text})", block)
    with body.nested() as block:
        body.emit(f"{label}:;")
        body.statements(handler.body)
    body.emit_block("if (false)", block)
    if node.orelse:
        with body.nested() as block:
            body.statements(node.orelse)
        body.emit_block("} else", block)


def _caught_names(body: Body, handler: ast.ExceptHandler) -> list[str]:
    given = handler.type
    classes = given.elts if isinstance(given, ast.Tuple) else [given] if given else []
    return [_lineage(body, each)[0] for each in classes] or ["BaseException"]


def _catches(body: Body, handler: ast.ExceptHandler, error: Value) -> str:
    names = _caught_names(body, handler)
    for name in {"RecursionError", "MemoryError"}.intersection(names):
        raise Obstacle(
            f"the C++ can't catch a {name}",
            "Count the depth or the size yourself.",
            handler,
        )
    return " || ".join(f"{error.text}.is({quoted(name)})" for name in names)


def _handler(body: Body, handler: ast.ExceptHandler, error: Value) -> Block:
    outer = body.handled
    if handler.name:
        body.handled = {**outer, body.index.defined[handler]: error}
    with body.nested() as block:
        body.statements(handler.body)
    body.handled = outer
    return block
