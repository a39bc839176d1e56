"""One C++ function for each copy of a Python function, and one for the top level."""

import ast
from collections.abc import Sequence

from ojpack.analysis.names.scopes import parameters
from ojpack.analysis.values.typed_program import Copy, Variable
from ojpack.analysis.values.types import INT, NEVER, NONE, Function, Union, members
from ojpack.cpp.code.lines import Line, braced
from ojpack.cpp.code.literals import NONE_VALUE
from ojpack.cpp.code.unused import resolved
from ojpack.cpp.code.values import ANY_CALL, Binding, Value, boolean, called, of_parts
from ojpack.cpp.layout.kinds import NUMBERS, without_none
from ojpack.cpp.layout.spelling import UnknownType
from ojpack.cpp.lowering.constructs.calls import call_value
from ojpack.cpp.lowering.constructs.expressions import condition, expression
from ojpack.cpp.lowering.constructs.jumps import leave_function
from ojpack.cpp.lowering.constructs.statements import lower_block
from ojpack.cpp.lowering.operations.caches import cache_of, cache_types, is_cached
from ojpack.cpp.lowering.operations.own_calls import Arguments
from ojpack.cpp.lowering.state.body import Body
from ojpack.cpp.lowering.state.comments import heading, with_comment_beside
from ojpack.cpp.lowering.state.conversions import (
    assignable,
    converted,
    is_member,
    stored,
    tuple_of,
)
from ojpack.cpp.lowering.state.program import Program
from ojpack.cpp.lowering.state.variables import (
    bind,
    bind_builtins,
    frame_pointer,
    is_local,
)
from ojpack.cpp.refusal import Obstacle


class FunctionBody(Body):
    def value(self, node: ast.expr) -> Value:
        try:
            return expression(self, node)
        except Obstacle as obstacle:
            obstacle.node = obstacle.node or node
            raise

    def test(self, node: ast.expr) -> Value:
        return condition(self, node)

    def statements(self, block: Sequence[ast.stmt]) -> None:
        lower_block(self, block)

    def call(self, callee: Value, arguments: Sequence[Value], node: ast.AST) -> Value:
        return call_value(self, Arguments(arguments), node, None, callee)


def top_level(program: Program) -> list[Line]:
    module = program.typed.module
    assert isinstance(module.node, ast.Module)
    body = FunctionBody(program, module, None)
    try:
        bind_builtins(body)
    except (Obstacle, UnknownType) as obstacle:
        program.note(obstacle, module.node.body[0])
    body.statements(module.node.body)
    return resolved(braced(Line("static void run()"), body.block.lines))


def write_function(program: Program, copy: Copy) -> None:
    node = copy.node
    assert not isinstance(node, ast.Module)
    home, name = program.home_of(copy), program.function_name(copy)
    lines = [Line("")]
    if node not in program.introduced:
        program.introduced.add(node)
        lines += heading(program, node)
    try:
        if is_cached(body := _new_body(program, copy), node):
            uncached = program.member_name(home, f"{name}_uncached")
            lines += [*_cached(body, name, uncached), Line("")]
            body, name = _new_body(program, copy), uncached
        lines += _plain(body, node, name)
    except (Obstacle, UnknownType) as obstacle:
        program.note(obstacle, node)
    position = body.index.statement(node).lineno
    program.functions[home].append((position, lines))


def _new_body(program: Program, copy: Copy) -> Body:
    home = program.home_of(copy)
    body = FunctionBody(program, copy, home)
    body.origin = program.tree.origin(program.index.statement(copy.node))
    if isinstance(home, Copy):
        body.frames = body.frames_from(
            "outer" * (copy.node in program.generators), home
        )
    return body


def _head(body: Body, name: str, listed: list[str]) -> Line:
    program, copy = body.program, body.copy
    result = body.spell(copy.result) if program.is_passed(copy.result) else "void"
    is_method = isinstance(body.home, Copy)
    if isinstance(body.home, Copy) and copy.node in program.generators:
        # A generator runs after its call has returned, so it must own its frame.
        listed = [f"py::Ref<{program.spelling.frame(body.home)}> outer", *listed]
        is_method = False
    text = f"{'static ' * (not is_method)}{result} {name}({', '.join(listed)})"
    return Line(text, body.origin)


def _plain(body: Body, node: ast.FunctionDef | ast.Lambda, name: str) -> list[Line]:
    program, copy = body.program, body.copy
    if program.is_traced and node not in program.generators:
        body.emit(f"py::TracedCall {body.fresh_name('call')};")
    if program.spelling.has_frame(copy):
        _make_frame(body)
    listed = []
    for variable in program.passed(copy):
        if is_local(body, variable) and variable not in program.variables.checked:
            given = body.new_local(variable).name
        else:
            given = body.scoped_name(variable.symbol.name)
            bind(body, variable, Value(given, variable.type, is_atom=True))
        listed.append(f"{_parameter_type(body, variable)} {given}")
    with body.nested(body.block):
        if isinstance(node, ast.Lambda):
            leave_function(body, body.value(node.body))
        else:
            body.statements(node.body)
        if not body.block.has_ended and program.is_passed(copy.result):
            if NONE in members(copy.result) or node in program.generators:
                leave_function(body, NONE_VALUE)
            body.cut_off()
    if node in program.generators and body.block.lines[-1].text != "co_return;":
        body.emit("co_return;")
    lines = braced(_head(body, name, listed), body.block.lines)
    return resolved(with_comment_beside(program, node, lines))


def _parameter_type(body: Body, variable: Variable) -> str:
    """A pure function may borrow its argument, since nothing can free it meanwhile."""
    spelled = body.spell(variable.type)
    is_counted = not NUMBERS.issuperset(members(without_none(variable.type)))
    is_borrowed = is_counted and len(variable.symbol.writes) == 1
    if is_borrowed and body.program.purity.is_pure(body.copy):
        return f"const {spelled}&"
    return spelled


def _make_frame(body: Body) -> None:
    program, copy = body.program, body.copy
    body.emit(f"auto frame = py::make<{program.spelling.frame(copy)}>();")
    if isinstance(body.home, Copy):
        body.emit(f"frame->outer = {frame_pointer(body, body.home).text};")
    body.frames = {**body.frames, copy: "frame"}


def _cached(body: Body, name: str, uncached: str) -> list[Line]:
    program, copy = body.program, body.copy
    assert isinstance(copy.node, ast.FunctionDef) and copy.parent is not None
    if copy.node in program.generators:
        raise Obstacle("the C++ can't cache a generator", "Return a list or a tuple.")
    function = Function(copy.node, copy.parent)
    key_type, result_type = cache_types(body, function)
    slots = [body.new_local(variable) for variable in program.passed(copy)]
    given = [Value(slot.name, slot.type, is_atom=True) for slot in slots]
    frame = [frame_pointer(body, body.home)] if isinstance(body.home, Copy) else []
    cache = cache_of(body, of_parts(function, *frame)).text
    parts = [_parameter(body, each, given) for each in parameters(copy.node)]
    if len(parts) < len(key_type.parts):
        parts.append(_is_int(body, parts[0]))
    key = body.held(stored(body, converted(body, tuple_of(parts), key_type)), "key")
    found = Value(
        f"*{(pointer := body.fresh_name('found'))}", result_type, Binding.UNARY
    )
    with body.nested() as block:
        leave_function(body, found if program.is_passed(copy.result) else NONE_VALUE)
    head = f"if (auto {pointer} = {cache}.find({key.text}))"
    body.emit_block(
        head if program.is_passed(copy.result) else f"if ({cache}.find({key.text}))",
        block,
    )
    with body.nested(body.block):
        call = called(body.member(body.home, uncached), given, copy.result, ANY_CALL)
        result = body.held(body.result(call), "result")
        if copy.result != NEVER:
            kept = assignable(body, result, result_type)
            body.emit(f"{cache}.store({key.text}, {kept.text});")
            leave_function(body, result)
    listed = [f"{body.spell(each.type)} {each.text}" for each in given]
    return resolved(braced(_head(body, name, listed), body.block.lines))


def _is_int(body: Body, value: Value) -> Value:
    if isinstance(value.type, Union) and INT in value.type.members:
        return is_member(body, value, INT)
    return boolean(value.type == INT)


def _parameter(body: Body, parameter: ast.arg, given: list[Value]) -> Value:
    variable = body.copy.variable(parameter)
    passed = body.program.passed(body.copy)
    if variable in passed:
        return given[passed.index(variable)]
    return body.result(Value("", variable.type))
