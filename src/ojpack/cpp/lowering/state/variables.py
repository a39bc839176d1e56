"""Reading and binding variables: locals, fields of a frame, and globals."""

import ast
from dataclasses import replace

from ojpack.analysis.values.typed_program import Copy, Variable
from ojpack.analysis.values.types import NEVER, NONE, Function, Plain, Standard, members
from ojpack.cpp.code.lines import Line
from ojpack.cpp.code.literals import NONE_VALUE, literal
from ojpack.cpp.code.unused import mark
from ojpack.cpp.code.values import Binding, Effect, Form, Value, of_parts
from ojpack.cpp.layout.closures import function_around
from ojpack.cpp.layout.spelling import UnknownType
from ojpack.cpp.lowering.state.body import Body, PythonRaises
from ojpack.cpp.lowering.state.conversions import assignable, detached
from ojpack.cpp.lowering.state.program import Slot
from ojpack.cpp.refusal import Obstacle

# The type of a pointer to a frame, which no Python value has.
_FRAME = Plain("frame")
# These spell out the type, which a declaration then needn't repeat.
_TYPED_MAKERS = ("py::list<", "py::set<", "py::dict<", "py::deque<", "py::defaultdict<")


def frame_pointer(body: Body, copy: Copy) -> Value:
    spelled = f"py::Ref<{body.program.spelling.frame(copy)}>(this)"
    return Value(body.pointer_to(copy) or spelled, _FRAME, is_atom=True)


def is_this(pointer: Value) -> bool:
    return pointer.text.endswith("(this)")


def frame_field(value: Value) -> Value:
    return Value(f"{value.tight()}.frame", _FRAME, effects=value.effects)


def is_stored(body: Body, variable: Variable) -> bool:
    program = body.program
    if variable in program.variables.caught:  # `Body.handled` has its value
        return False
    if variable in program.variables.checked:
        return variable.type != NEVER
    if variable.type in (NONE, NEVER) or program.spelling.is_known(variable.type):
        return False
    if variable.symbol in program.constants or _is_own_function(body, variable):
        return False
    return variable in program.variables.read or variable.symbol.scope.kind == "class"


def _is_own_function(body: Body, variable: Variable) -> bool:
    """A nested function that is kept in its own frame would keep the frame for ever."""
    function = variable.type
    if not isinstance(function, Function) or len(variable.symbol.writes) != 1:
        return False
    written = variable.symbol.writes[0].node
    is_direct = function.definition in (written, body.index.assigned(written))
    return is_direct and not body.program.spelling.kept_defaults(function)


def is_local(body: Body, variable: Variable) -> bool:
    symbol = variable.symbol
    return symbol not in body.program.closures.captured and symbol.scope.kind != "class"


def _shared_slot(body: Body, variable: Variable) -> tuple[Copy | None, Slot]:
    symbol, program = variable.symbol, body.program
    name, home = symbol.name, None
    if isinstance(symbol.scope.node, ast.ClassDef):
        name = f"{symbol.scope.node.name}_{name}"
    elif function_around(symbol.scope).kind == "function":
        home = variable.owner
    is_checked = variable in program.variables.checked
    key = symbol, variable.type, is_checked
    return home, program.slot(home, key, name, variable.type, is_checked)


def place(body: Body, variable: Variable) -> tuple[Slot, Value]:
    """The C++ variable itself, whether or not it has a value."""
    if is_local(body, variable):
        if variable not in body.locals:  # its first binding met an obstacle
            raise UnknownType
        slot = body.locals[variable]
        return slot, Value(
            slot.name, slot.type, effects=Effect.READS_LOCAL, is_atom=True
        )
    home, slot = _shared_slot(body, variable)
    writes = variable.symbol.writes
    is_settled = len(writes) == 1 and writes[0].scope is variable.symbol.scope
    is_settled = is_settled and variable.symbol.scope.kind != "class"
    effects = Effect.READS_LOCAL if is_settled else Effect.READS
    text = body.member(home, slot.name)
    return slot, Value(text, slot.type, effects=effects, is_atom=True)


def read(body: Body, variable: Variable) -> Value:
    symbol, type_ = variable.symbol, variable.type
    if constant := body.program.constants.get(symbol):
        return replace(constant, text=body.member(None, constant.text))
    if type_ == NEVER:
        raise PythonRaises(_unbound_error(variable), f"'{symbol.name}' has no value")
    if not is_stored(body, variable):
        if isinstance(type_, Function) and not body.program.spelling.is_known(type_):
            return of_parts(type_, frame_pointer(body, type_.parent))
        return NONE_VALUE if type_ == NONE else of_parts(type_)
    slot, value = place(body, variable)
    if not slot.is_checked:
        return value
    effects = value.effects | Effect.RAISES
    if symbol.is_global:
        value = Value(f"*{value.text}", type_, Binding.UNARY, effects, is_atom=True)
    else:
        value = Value(f"{value.text}.local()", type_, effects=effects, is_atom=True)
    # A call of a known function doesn't evaluate its name, so the check comes first.
    return body.result(value)


def _unbound_error(variable: Variable) -> str:
    return "NameError" if variable.symbol.is_global else "UnboundLocalError"


def needs_declaring(body: Body, variable: Variable) -> bool:
    is_own = is_local(body, variable) and is_stored(body, variable)
    return is_own and not body.reuses_local(variable)


def declare(body: Body, variable: Variable, initial: Value | None = None) -> None:
    slot = body.new_local(variable)
    spelled = body.program.declared_type(slot.type, slot.is_checked)
    if initial and initial.is_fresh and initial.text.startswith(_TYPED_MAKERS):
        spelled = spelled if slot.is_checked or initial.type != slot.type else "auto"
    start = f"{mark(slot.name)}{spelled} {slot.name}"
    if initial is None:
        body.emit(f"{start}{{}};")
    elif slot.is_checked:
        body.emit(f"{start}{{}};")
        body.emit(f"{slot.name} = {initial.text};", initial.effects)
    else:
        body.emit(f"{start} = {initial.text};", initial.effects)


def bind(body: Body, variable: Variable, value: Value) -> None:
    if _becomes_constant(body, variable, value):
        return
    if not is_stored(body, variable):
        body.discard(value)
        return
    value = assignable(body, value, variable.type)
    if needs_declaring(body, variable):
        declare(body, variable, value)
        return
    _check_own_cell(body, variable)
    _, target = place(body, variable)
    effect = Effect.REBINDS_LOCAL if is_local(body, variable) else Effect.WRITES
    if variable.symbol.scope.kind == "comprehension":
        effect = Effect.NONE
    if value.text != target.text:
        value = detached(body, value)
        body.emit(f"{target.text} = {value.text};", value.effects | effect)


def bind_builtins(body: Body) -> None:
    """`input` is the builtin until the program rebinds it, which may be in a branch."""
    for variable in body.program.variables.used:
        symbol = variable.symbol
        names = [f"builtins.{symbol.name}", *body.index.starred(symbol.name)]
        for type_ in map(Standard, map(str, names)):
            if symbol.is_global and type_ in members(variable.type):
                bind(body, variable, of_parts(type_))


def _check_own_cell(body: Body, variable: Variable) -> None:
    """Each run of a comprehension has its own variables, but a frame has one field."""
    scope = variable.symbol.scope
    if scope.kind == "comprehension" and not is_local(body, variable):
        is_nested = scope.parent is not None and scope.parent.kind == "comprehension"
        if is_nested or body.index.loops(scope.node):
            name = variable.symbol.name
            raise Obstacle(
                f"a lambda or generator may outlive this comprehension's `{name}`",
                f"Bind it as a default, `lambda {name}={name}: ...`, or make a list.",
            )


def _becomes_constant(body: Body, variable: Variable, value: Value) -> bool:
    """C++ divides by a constant, such as a modulus, several times as fast."""
    symbol, program = variable.symbol, body.program
    if value.form != Form.SMALL or value.constant is None or not symbol.is_global:
        return False
    if len(symbol.writes) != 1 or symbol.writes[0].scope is not symbol.scope:
        return False
    if variable not in program.variables.read or variable in program.variables.checked:
        return False
    name = program.member_name(None, symbol.name)
    number = literal(value.constant)
    program.constants[symbol] = replace(number, text=name, binding=Binding.POSTFIX)
    text = f"static constexpr long long {name} = {number.text};"
    program.constant_lines.append(Line(text, body.origin))
    return True
