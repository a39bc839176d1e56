"""`lru_cache` and `cache`. All the copies of a function share its one cache."""

import ast

from ojpack.analysis.names.scopes import parameters
from ojpack.analysis.values.typed_program import Copy
from ojpack.analysis.values.types import (
    BOOL,
    INT,
    NONE,
    Container,
    Function,
    Tuple,
    Type,
    members,
)
from ojpack.cpp.code.values import Form, Value
from ojpack.cpp.layout.kinds import NUMBERS, joined
from ojpack.cpp.layout.purity import CACHES
from ojpack.cpp.layout.spelling import name_of
from ojpack.cpp.lowering.state.body import Body
from ojpack.cpp.lowering.state.displays import check_hashable
from ojpack.cpp.lowering.state.variables import frame_field, is_this
from ojpack.cpp.refusal import Obstacle

_USUAL_SIZE = 128


def is_cached(body: Body, node: ast.AST) -> bool:
    return body.program.classes.decorator(node, *CACHES) is not None


def copies_of(body: Body, function: Function) -> list[Copy]:
    return [
        copy
        for copy in body.program.typed.copies
        if copy.node is function.definition and copy.parent is function.parent
    ]


def cache_types(body: Body, function: Function) -> tuple[Tuple, Type]:
    """Of the keys, and of the results."""
    copies = copies_of(body, function)
    key = Tuple(
        tuple(
            joined(copy.variable(parameter).type for copy in copies)
            for parameter in parameters(function.definition)
        )
    )
    check_hashable(body, key)
    mixed = [each for each in key.parts if len(NUMBERS.intersection(members(each))) > 1]
    if mixed and _is_typed(body, function.definition):
        raise Obstacle(
            "the C++ has no `typed=True` for numbers of several types",
            "Leave `typed` out, or pass numbers of one type.",
        )
    # Python keeps a lone int apart: `f(1)` is another call than `f(1.0)` or `f(True)`.
    if mixed and len(key.parts) == 1 and INT in members(key.parts[0]):
        key = Tuple((*key.parts, BOOL))
    return key, joined(copy.result for copy in copies)


def _is_typed(body: Body, definition: ast.AST) -> bool:
    match body.program.classes.decorator(definition, *CACHES):
        case ast.Call(_, given, keywords):
            flags = [*given[1:], *(n.value for n in keywords if n.arg == "typed")]
            return any(ast.unparse(each) != "False" for each in flags)
    return False


def cache_of(body: Body, callee: Value) -> Value:
    function, program = callee.type, body.program
    assert isinstance(function, Function)
    if not is_cached(body, function.definition):
        raise Obstacle("this function has no cache", "Decorate it with `@cache`.")
    type_ = Container("Cache", cache_types(body, function))
    name = f"{name_of(function.definition)}_cache"
    is_nested = program.spelling.uses_frame(function.definition, function.parent)
    home = function.parent if is_nested else None
    slot = program.slot(home, function, name, type_)
    if is_nested:
        frame = callee.parts[0] if callee.form == Form.PARTS else frame_field(callee)
        if not is_this(frame):
            return Value(f"{frame.text}->{slot.name}", type_)
    return Value(body.member(home, slot.name), type_)


def cache_size(body: Body, definition: ast.FunctionDef) -> int:
    """-1 stands for no limit."""
    decorator = body.program.classes.decorator(definition, *CACHES)
    assert decorator is not None
    if body.index.qualified(decorator) == "functools.cache":
        return -1
    given = []
    if isinstance(decorator, ast.Call):
        given = [
            *decorator.args,
            *(n.value for n in decorator.keywords if n.arg == "maxsize"),
        ]
    if not given:
        return _USUAL_SIZE
    size = body.value(given[0])
    if size.type == NONE:
        return -1
    if not isinstance(size.constant, int):
        raise Obstacle("the cache's size is no constant", "Write `maxsize=None`.")
    return min(max(size.constant, 0), 2**62)
