"""Each kind of expression, for its value or for its truth."""

import ast
import re
from collections.abc import Callable
from functools import partial

from ojpack.analysis.values.types import (
    BOOL,
    INT,
    NEVER,
    STR,
    UNKNOWN,
    Class,
    Container,
    Function,
    Recursive,
    Standard,
    Type,
)
from ojpack.cpp.code.literals import literal
from ojpack.cpp.code.values import (
    Value,
    boolean,
    infix,
    negated,
    of_parts,
)
from ojpack.cpp.layout.kinds import is_optional, narrows, widens
from ojpack.cpp.layout.spelling import UnknownType, defaults_of, is_literal, name_of
from ojpack.cpp.lowering.constructs.assignments import subscript_parts
from ojpack.cpp.lowering.constructs.built_formats import built_format
from ojpack.cpp.lowering.constructs.calls import (
    call,
    item_or_starred,
    spread,
    star_copiers,
)
from ojpack.cpp.lowering.constructs.comprehensions import collected, generator
from ojpack.cpp.lowering.operations.attributes import attribute, standard_value
from ojpack.cpp.lowering.operations.comparisons import compared
from ojpack.cpp.lowering.operations.formatting import (
    Format,
    by_percent,
    f_string,
    format_text,
)
from ojpack.cpp.lowering.operations.operators import (
    NAMES,
    binary,
    has_product,
    remainder,
    unary,
)
from ojpack.cpp.lowering.operations.own_calls import flattened
from ojpack.cpp.lowering.operations.rows import by_row
from ojpack.cpp.lowering.operations.subscripts import item_at, slice_of
from ojpack.cpp.lowering.state.body import Body, NeverReturns, PythonRaises
from ojpack.cpp.lowering.state.branching import chosen
from ojpack.cpp.lowering.state.conversions import (
    assignable,
    converted,
    list_of_values,
    shared,
    truth,
    tuple_of,
)
from ojpack.cpp.lowering.state.displays import dict_of_values, set_of_values
from ojpack.cpp.lowering.state.messages import caught
from ojpack.cpp.lowering.state.variables import bind, frame_pointer, read
from ojpack.cpp.refusal import Obstacle

# A test made of these alone does nothing, so a known answer can take its place.
_QUIET = (
    ast.Name,
    ast.Attribute,
    ast.Constant,
    ast.Tuple,
    ast.Compare,
    ast.cmpop,
    ast.Load,
)


def expression(body: Body, node: ast.expr) -> Value:
    """With the type that the analysis gives it, or a narrower one."""
    if node in body.hoisted:
        return body.hoisted[node]
    expected = body.copy.type_of(node)
    if expected == UNKNOWN:
        raise UnknownType
    value = _lowered(body, node, expected)
    if expected == NEVER != value.type and isinstance(node, ast.Call | ast.BinOp):
        raise UnknownType
    if value.type == NEVER or expected == NEVER:
        body.discard(value)
        raise NeverReturns
    if isinstance(node, ast.Name) and body.index.symbol(node) in body.handled:
        return value
    if not widens(value.type, expected) or isinstance(expected, Recursive):
        if narrows(value.type, expected) or (
            value.is_fresh and widens(value.type, expected, True)
        ):
            return converted(body, value, expected)
    return value


def _lowered(body: Body, node: ast.expr, expected: Type) -> Value:
    match node:
        case ast.Constant(constant):
            return literal(constant)
        case ast.Name():
            return _name(body, node, expected)
        case ast.Attribute(ast.Call(function, [ast.Name() as error]), "__name__") if (
            body.index.is_builtin(function, "type")
            and body.index.symbol(error) in body.handled
        ):
            return Value(f"py::Str({body.value(error).text}.name)", STR)
        case ast.Attribute(owner):
            if isinstance(expected, Standard) and _is_dotted(owner):
                _check_bound(body, owner)
                return of_parts(expected)
            return attribute(body, body.value(owner), node, expected)
        case ast.Subscript(owner) if _is_generic_class(body, owner, expected):
            return body.value(owner)
        case ast.Subscript(slice=key):
            parts = body.in_order(subscript_parts(body, node))
            lower = slice_of if isinstance(key, ast.Slice) else item_at
            return lower(body, node, expected, *parts)
        case ast.Call():
            return call(body, node)
        case ast.BinOp():
            return _binary(body, node, expected)
        case ast.UnaryOp(ast.Not()):
            return condition(body, node)
        case ast.UnaryOp(op, operand):
            return unary(body, NAMES[type(op)], node, body.value(operand))
        case ast.Compare():
            return _chain(body, node, body.value(node.left), 0)
        case ast.BoolOp(_, operands):
            if all(body.copy.type_of(each) == BOOL for each in operands):
                return condition(body, node)
            return _first_decisive(body, node, operands, expected)
        case ast.IfExp(test, then, otherwise):
            return _conditional(body, body.test(test), then, otherwise, expected)
        case ast.JoinedStr():
            return f_string(body, node)
        case ast.Tuple() | ast.List() | ast.Set():
            return _display(body, node, expected)
        case ast.Dict():
            return _dict(body, node, expected)
        case ast.ListComp() | ast.SetComp() | ast.DictComp():
            return collected(body, node)
        case ast.GeneratorExp():
            return generator(body, node)
        case ast.Lambda():
            return function_value(body, node)
        case ast.NamedExpr(target, value):
            result = body.held(shared(body, body.value(value)))
            bind(body, body.copy.variable(target), result)
            return result
        case ast.Yield() | ast.YieldFrom():
            raise Obstacle(
                "the C++ has no value for a `yield`",
                "Put `yield` in a statement of its own, or use plain recursion.",
            )
    raise Obstacle(
        f"the C++ has no `{ast.unparse(node)}`", "Write it in a plainer way."
    )


def _is_generic_class(body: Body, owner: ast.expr, expected: Type) -> bool:
    """As in `Stack[int]` and `List[int]`, whose brackets change nothing."""
    is_class = isinstance(expected, Class | Standard)
    return is_class and body.copy.type_of(owner) == expected


def _is_dotted(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) or (
        isinstance(node, ast.Attribute) and _is_dotted(node.value)
    )


def _check_bound(body: Body, dotted: ast.expr) -> None:
    """A standard name is known without being read, but its import may not have run."""
    while isinstance(dotted, ast.Attribute):
        dotted = dotted.value
    assert isinstance(dotted, ast.Name)
    if body.index.symbol(dotted).writes:
        if (variable := body.copy.variable(dotted)) in body.program.variables.checked:
            body.discard(read(body, variable))


def _name(body: Body, node: ast.Name, expected: Type) -> Value:
    symbol = body.index.symbol(node)
    if symbol in body.handled:
        return caught(body.index, node, body.handled[symbol])
    if isinstance(expected, Standard):
        _check_bound(body, node)
        return of_parts(expected)
    if all(isinstance(write.node, ast.alias) for write in symbol.writes):
        if expected == NEVER:
            raise PythonRaises("NameError", f"name '{node.id}' is not defined")
        if name := body.index.qualified(node):
            _check_bound(body, node)
            return standard_value(body, name, node)
        raise Obstacle(f"`{node.id}` is imported from two modules", "Import it once.")
    return read(body, body.copy.variable(node))


def _binary(body: Body, node: ast.BinOp, expected: Type) -> Value:
    name = NAMES[type(node.op)]
    if name == "mod" and has_product(body, node.left):
        if body.copy.type_of(node.right) == INT:
            return remainder(body, node)
    if name == "mod" and (built := built_format(body, node.left)):
        return by_percent(body, built, body.value(node.right), node)
    left, right = body.values([node.left, node.right])
    text = format_text(body, node.left, left) if name == "mod" else None
    if isinstance(text, str):
        return by_percent(body, Format(text), right, node)
    if text and re.fullmatch(rb"(?:[^%\x80-\xff]|%[-\d]*d)*", text):
        filled = by_percent(body, Format(text.decode()), right, node)
        return by_row(body, "str.encode", node, filled)
    return binary(body, name, node, expected, left, right)


def _chain(body: Body, node: ast.Compare, left: Value, position: int) -> Value:
    """`a < b < c` evaluates `b` once, and `c` only if `a < b`."""
    is_last = position == len(node.ops) - 1

    def second() -> Value:
        value = body.value(node.comparators[position])
        return value if is_last else body.repeatable(value)

    left, right = body.in_order([lambda: left, second])
    if not is_last:
        after = node.comparators[position + 1 :]
        if any(
            isinstance(n, ast.Call | ast.NamedExpr)
            for part in after
            for n in ast.walk(part)
        ):
            right = body.held(right)
    result = compared(body, node.ops[position], node, left, right)
    if is_last:
        return result

    def rest() -> Value:
        return truth(body, _chain(body, node, right, position + 1))

    return short_circuit(body, truth(body, result), True, rest)


def condition(body: Body, node: ast.expr) -> Value:
    decided = body.copy.constant_truth(node)
    if decided is not None and all(_is_quiet(body, n) for n in ast.walk(node)):
        return boolean(decided)
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            return negated(body.test(operand))
        case ast.BoolOp(op, [first, *rest]):
            result = body.test(first)
            for each in filter(body.copy.is_reached, rest):
                is_and = isinstance(op, ast.And)
                result = short_circuit(body, result, is_and, partial(body.test, each))
            return result
    return truth(body, body.value(node))


def _is_quiet(body: Body, node: ast.AST) -> bool:
    """A property runs code, and an attribute of None raises an error."""
    if isinstance(node, ast.Attribute) and is_optional(body.copy.type_of(node.value)):
        return False
    return isinstance(node, _QUIET) and not body.copy.callees(node)


def short_circuit(
    body: Body, left: Value, is_and: bool, right: Callable[[], Value]
) -> Value:
    if left.constant is not None:
        return right() if left.constant == is_and else left
    second = None
    with body.nested() as block:
        second = right()
    if second and not block.lines:
        if second.constant == is_and:
            return left
        return infix(left, "&&" if is_and else "||", second, BOOL)
    result = Value(body.fresh_name("holds"), BOOL, is_atom=True)
    body.emit(f"bool {result.text} = {left.text};", left.effects)
    if second:
        with body.aside(block):
            body.emit(f"{result.text} = {second.text};", second.effects)
    body.emit_block(f"if ({'!' * (not is_and)}{result.text})", block)
    return result


def _first_decisive(
    body: Body, node: ast.BoolOp, operands: list[ast.expr], expected: Type
) -> Value:
    """`a or b` is one of its operands, and no bool."""
    first, *rest = operands
    value = body.value(first)
    if not rest or not body.copy.is_reached(rest[0]):
        return value
    value = body.repeatable(value)
    decides = truth(body, value)
    decides = decides if isinstance(node.op, ast.Or) else negated(decides)
    later = partial(_first_decisive, body, node, rest, expected)
    if decides.constant is not None:
        return value if decides.constant else later()
    return chosen(body, [(decides, lambda: value), (None, later)], expected)


def _conditional(
    body: Body, test: Value, then: ast.expr, otherwise: ast.expr, expected: Type
) -> Value:
    for taken, other, answer in ((then, otherwise, True), (otherwise, then, False)):
        if test.constant is answer or not body.copy.is_reached(other):
            body.discard(test)
            return body.value(taken)
    paths = [(test, partial(body.value, then)), (None, partial(body.value, otherwise))]
    return chosen(body, paths, expected)


def _display(body: Body, node: ast.Tuple | ast.List | ast.Set, expected: Type) -> Value:
    steps = (partial(item_or_starred, body, each) for each in node.elts)
    operands = body.in_order(steps, star_copiers(body, node.elts))
    items = spread(body, node.elts, operands)
    values = [each for each in items if isinstance(each, Value)]
    if isinstance(node, ast.Tuple) and len(values) == len(items):
        return tuple_of(values)
    type_ = expected.container if isinstance(expected, Recursive) else expected
    if not isinstance(type_, Container):
        raise NeverReturns if type_ == NEVER else UnknownType
    if len(values) == len(items):
        make = list_of_values if isinstance(node, ast.List) else set_of_values
        return make(body, type_.parts[0], values)
    whole = flattened(body, items, node, type_.parts[0])
    if isinstance(node, ast.List):
        return whole
    return by_row(body, f"builtins.{type_.kind}", node, whole, expected=type_)


def _dict(body: Body, node: ast.Dict, expected: Type) -> Value:
    type_ = expected.container if isinstance(expected, Recursive) else expected
    assert isinstance(type_, Container)
    keys = [key for key in node.keys if key]
    if len(keys) != len(node.keys):
        return _merged_dict(body, node, type_)
    values = body.values(each for pair in zip(keys, node.values) for each in pair)
    return dict_of_values(body, type_, list(zip(values[::2], values[1::2])))


def _merged_dict(body: Body, node: ast.Dict, type_: Container) -> Value:
    result = body.held(dict_of_values(body, type_, []), "merged")
    for key, value in zip(node.keys, node.values):
        given = body.values(filter(None, [key, value]))
        if key:
            body.discard(by_row(body, "operator.setitem", node, result, *given))
        else:
            pairs = by_row(body, "dict.items", value, *given)
            body.discard(by_row(body, "dict.update", node, result, pairs))
    return result


def function_value(body: Body, node: ast.FunctionDef | ast.Lambda) -> Value:
    """Python evaluates the defaults here, where the function is made."""
    program, function = body.program, Function(node, body.copy)
    if program.closures.is_inline(node):
        return of_parts(function)
    parts = []
    if program.spelling.uses_frame(node, body.copy):
        parts.append(frame_pointer(body, body.copy))
    kept = [default for _, default in program.spelling.kept_defaults(function)]
    for default, value in zip(kept, body.values(kept)):
        parts.append(converted(body, value, body.copy.type_of(default)))
    if program.spelling.is_made_once(function):
        for name, default in defaults_of(node).items():
            if not is_literal(default):
                program.defaults[function, name] = _lasting(
                    body, function, name, default
                )
    return of_parts(function, *parts)


def _lasting(body: Body, function: Function, name: str, default: ast.expr) -> Value:
    value = body.value(default)
    if value.constant is not None:
        return literal(value.constant)
    if not body.program.is_passed(value.type):
        return body.result(value)
    hint = f"{name_of(function.definition)}_{name}_default"
    slot = body.program.slot(None, (function, name), hint, value.type)
    value = assignable(body, value, slot.type)
    body.emit(f"{body.member(None, slot.name)} = {value.text};", value.effects)
    return Value(f"Program::{slot.name}", slot.type, is_atom=True)
