"""Turning values into text: `print`, f-strings, `%` and `str.format`."""

import ast
import re
import string
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from ojpack.analysis.values.types import (
    INT,
    NEVER,
    NONE,
    STR,
    Container,
    Instance,
    Standard,
    Type,
    Union,
    members,
)
from ojpack.cpp.code.literals import NONE_VALUE, literal
from ojpack.cpp.code.values import (
    ANY_CALL,
    Effect,
    Value,
    called,
    conditional,
    of_parts,
)
from ojpack.cpp.layout.kinds import EXCEPTION, NUMBERS, item_of, kind_of, widens
from ojpack.cpp.layout.traits import may_run_methods
from ojpack.cpp.lowering.operations.own_calls import (
    Arguments,
    Starred,
    as_arguments,
    flattened,
    special_method,
)
from ojpack.cpp.lowering.operations.rows import by_row
from ojpack.cpp.lowering.state.body import Body, PythonRaises
from ojpack.cpp.lowering.state.branching import by_cases
from ojpack.cpp.lowering.state.conversions import promoted, stored, truth, tuple_fields
from ojpack.cpp.refusal import Obstacle

# Stands in a format's text for an integer that only running tells.
HOLE = "\ue000"
_PERCENT = re.compile(
    rf"%([-+ #0]*)([*{HOLE}]|\d*)(?:\.([*{HOLE}]|\d*))?[hlL]?(.?)", re.DOTALL
)
_STR = Standard("builtins.str")
_FACTORIES = "bool dict float int list set str tuple".split()


class Format(NamedTuple):
    text: str
    # The integer for each HOLE.
    numbers: Sequence[Value] = ()


def printable(body: Body, value: Value) -> Value:
    if value.type == EXCEPTION:
        return Value(f"{value.tight()}.message", STR, effects=value.effects)
    if isinstance(value.type, Container) and value.type.kind == "defaultdict":
        if factory := _only_factory(body, value.type):
            plain = Container("dict", value.type.parts)
            items = called(body.spell(plain), [value], plain)
            start = literal(f"defaultdict(<class '{factory}'>, ")
            return concatenated(body, [start, items, literal(")")])
    _check_printable(body, value.type)
    effects = ANY_CALL if may_run_methods(value.type) else Effect.NONE
    if value.type not in (*NUMBERS, STR, NONE):
        effects |= Effect.READS
    return stored(body, body.safe_from_methods(value)).with_effects(effects)


def _check_printable(body: Body, type_: Type) -> None:
    if not body.program.traits.holds("printable", type_):
        raise Obstacle(
            f"Python prints a {type_} in a form that the C++ doesn't have",
            "Print its items, or give the class a `__repr__`.",
        )


def _only_factory(body: Body, type_: Container) -> str | None:
    """The builtin class that every defaultdict of this type has for its factory."""
    index, factories = body.index, set()
    for name in index.nodes(ast.Name, ast.Attribute):
        if index.qualified(name) == "collections.defaultdict":
            for copy in [n for n in body.program.typed.copies if n.is_reached(name)]:
                if not (call := index.call_of(name)):
                    return None
                if widens(copy.type_of(call), type_, may_copy=True):
                    factories.add(copy.type_of(call.args[0]) if call.args else NONE)
    return next(
        (n for n in _FACTORIES if factories == {Standard(f"builtins.{n}")}), None
    )


def concatenated(body: Body, pieces: Sequence[Value]) -> Value:
    pieces = [each for each in pieces if each.constant != ""]
    if not pieces:
        return literal("")
    if len(pieces) == 1 and pieces[0].type == STR:
        return pieces[0]
    return called("py::concat", [printable(body, each) for each in pieces], STR)


def formatted(body: Body, value: Value, conversion: str | None, spec: Value) -> Value:
    """A piece for `concatenated`, which calls `str` on it."""
    if conversion == "a":
        raise Obstacle("the C++ has no `!a`", "Use `!r`.")
    if conversion:
        function = "py::repr" if conversion == "r" else "py::str"
        if value.type == EXCEPTION and conversion == "r":
            raise Obstacle("the C++ has no `repr` of an exception", "Use `str`.")
        shown = printable(body, value)
        is_text = shown.type == STR != value.type
        value = shown if is_text else called(function, [shown], STR)
    if isinstance(value.type, Instance):
        site = value.type.definition
        if result := special_method(body, "__format__", site, value, spec):
            return result
    if spec.constant == "" and not _has_own_format(body, value.type):
        # A container must be read now, before a later field changes it.
        is_plain = all(each in (*NUMBERS, STR, NONE) for each in members(value.type))
        return value if is_plain else called("py::str", [printable(body, value)], STR)
    if isinstance(value.type, Union):
        spec = body.repeatable(spec)

        def as_text(member: Value) -> Value:
            return concatenated(body, [formatted(body, member, None, spec)])

        return by_cases(body, value, as_text, STR)
    if value.type not in (*NUMBERS, STR):
        if spec.constant is not None and not may_run_methods(value.type):
            raise PythonRaises("TypeError", "unsupported format string")
        raise Obstacle(f"the C++ can't format a {value.type}", "Format its `str`.")
    body.program.traits.note_use(STR)
    return called("py::format", [stored(body, value), spec], STR, Effect.RAISES)


def _has_own_format(body: Body, type_: Type) -> bool:
    instances = (each for each in members(type_) if isinstance(each, Instance))
    return any(
        body.program.classes.defines(n.definition, "__format__") for n in instances
    )


def f_string(body: Body, node: ast.JoinedStr) -> Value:
    def piece(part: ast.expr) -> Value:
        if not isinstance(part, ast.FormattedValue):
            return body.value(part)
        value, *spec = body.values(filter(None, [part.value, part.format_spec]))
        conversion = chr(part.conversion) if part.conversion > 0 else None
        return formatted(body, value, conversion, spec[0] if spec else literal(""))

    return concatenated(body, body.in_order(partial(piece, n) for n in node.values))


def format_text(body: Body, node: ast.expr, value: Value) -> str | bytes | None:
    """A format that is written out, here or in the one assignment of its variable."""
    text: object = value.constant
    if isinstance(node, ast.Name):
        write = body.index.only_binding(body.index.symbol(node))
        if write and isinstance(given := body.index.assigned(write.node), ast.Constant):
            text = given.value
    return text if isinstance(text, str | bytes) else None


def by_format_method(
    body: Body, format_: Format, given: Arguments, node: ast.AST
) -> Value:
    plain = [body.repeatable(v) for v in given.positional if isinstance(v, Value)]
    spread = None
    if len(plain) != len(given.positional):
        held = iter(plain)
        items = [next(held) if isinstance(v, Value) else v for v in given.positional]
        spread = body.held(flattened(body, items, node), "items")
    named = {name: body.repeatable(value) for name, value in given.keywords.items()}
    automatic, numbers = count(), iter(format_.numbers)

    def argument(name: str) -> Value:
        if name in named:
            return named[name]
        if name and not name.isdecimal():
            raise Obstacle(f"the C++ can't fill the field {name!r}", "Use an f-string.")
        position = int(name) if name else next(automatic)
        if spread:
            return by_row(body, "ojpack.field", node, spread, literal(position))
        if position >= len(plain):
            only = f"only {len(plain)} argument{'s' * (len(plain) != 1)}"
            raise PythonRaises(
                "IndexError", f"out of range: index {position} but {only}"
            )
        return plain[position]

    def filled(text: str) -> Value:
        pieces = []
        for before, name, spec, conversion in string.Formatter().parse(text):
            first, *others = before.split(HOLE) if format_.numbers else [before]
            pieces.append(literal(first))
            for each in others:
                pieces += [next(numbers), literal(each)]
            if name is not None:
                value = argument(name)
                pieces.append(formatted(body, value, conversion, filled(spec or "")))
        return concatenated(body, pieces)

    try:
        return filled(format_.text)
    except ValueError as error:
        raise PythonRaises("ValueError", str(error), is_reworded=True) from None


def by_percent(body: Body, format_: Format, operand: Value, node: ast.AST) -> Value:
    text, numbers = format_.text, iter(format_.numbers)
    fields = list(_PERCENT.finditer(text))
    if sum(field[0].count(HOLE) for field in fields) != len(format_.numbers):
        raise Obstacle("the C++ can't fill this format", "Use an f-string.")
    wanted = sum((field[4] != "%") + field[0].count("*") for field in fields)
    values = tuple_fields(body, operand)
    if values is None and any(kind_of(n) == "tuple" for n in members(operand.type)):
        if isinstance(operand.type, Union):
            return by_cases(
                body, operand, lambda n: by_percent(body, format_, n, node), STR
            )
        values = as_arguments(body, operand, wanted, node)
    values = [operand] if values is None else values
    if any(field[4] not in "%diouxXeEfFgGsrc" or not field[4] for field in fields):
        raise Obstacle(f"the C++ can't fill the format {text!r}", "Use an f-string.")
    if len(values) != wanted:
        raise PythonRaises("TypeError", "wrong number of arguments for the format")
    pieces, position, rest = [], 0, iter(values)
    for field in fields:
        pieces.append(literal(text[position : field.start()]))
        pieces.append(_percent_field(body, field, rest, numbers, node))
        position = field.end()
    return concatenated(body, [*pieces, literal(text[position:])])


def _percent_field(
    body: Body,
    field: re.Match[str],
    values: Iterator[Value],
    numbers: Iterator[Value],
    node: ast.AST,
) -> Value:
    sources = {"*": values, HOLE: numbers}
    flags, width, precision, kind = field.groups()
    if kind == "%":
        return literal("%")
    sign = "+" if "+" in flags else " " * (" " in flags)
    is_text = kind in "src"
    numeric = "" if is_text else sign + "#" * ("#" in flags)
    has_zeros = "0" in flags and not is_text
    before = literal(f"{numeric}0" if has_zeros else f">{numeric}")
    left = literal(f"<{numeric}")
    if width in sources:
        given = body.held(promoted(body, next(sources[width]), INT), "width")
        is_left = by_row(body, "operator.lt", node, given, literal(0))
        start = left if "-" in flags else conditional(is_left, left, before, STR)
        spec = [start, by_row(body, "builtins.abs", node, given)]
    else:
        spec = [left if "-" in flags else before, literal(width)]
        spec = spec if width else [literal(numeric)]
    if precision is not None:
        if kind in "diouxX":
            raise Obstacle(
                f"the C++ can't fill {field[0]!r}", "Write `%05d` for `%.5d`."
            )
        digits = literal(precision or "0")
        if precision in sources:
            digits = next(sources[precision])
        if precision == "*":  # a negative one counts as 0
            ends = [stored(body, promoted(body, n, INT)) for n in (digits, literal(0))]
            digits = called("py::max", ends, INT)
        spec += [literal("."), digits]
    value, conversion = next(values), kind if kind in "sr" else None
    if kind in "diu":
        value, kind = _as_number(body, "builtins.int", value, node), ""
    elif kind in "eEfFgG":
        value = _as_number(body, "builtins.float", value, node)
    elif kind == "c" and value.type != STR:
        value = by_row(body, "builtins.chr", node, value)
    spec.append(literal("" if kind in "src" else kind))
    if all(isinstance(each.constant, str) for each in spec):
        spec = [literal("".join(str(each.constant) for each in spec))]
    return formatted(body, value, conversion, concatenated(body, spec))


def _as_number(body: Body, function: str, value: Value, node: ast.AST) -> Value:
    def convert(each: Value) -> Value:
        if isinstance(each.type, Instance):
            if result := special_method(
                body, f"__{function.split('.')[1]}__", node, each
            ):
                return result
            raise Obstacle(f"the C++ can't format a {each.type}", "Give it a `float`.")
        if each.type not in NUMBERS:
            raise PythonRaises("TypeError", "the format needs a number")
        is_done = function == f"builtins.{each.type}"
        return each if is_done else by_row(body, function, node, each)

    return by_cases(body, value, convert)


def printed(body: Body, given: Arguments, node: ast.AST) -> Value:
    options = dict(given.keywords)
    separator = _text_option(body, options.pop("sep", NONE_VALUE), " ")
    end = _text_option(body, options.pop("end", NONE_VALUE), "\n")
    file = options.pop("file", NONE_VALUE)
    flushes = truth(body, options.pop("flush", literal(False)))
    is_error = file.type == Standard("sys.stderr")
    if options or not (is_error or file.type in (NONE, Standard("sys.stdout"))):
        raise Obstacle(
            "the C++ prints only to `sys.stdout` and `sys.stderr`", "Leave `file=` out."
        )
    if not is_error and flushes.constant is not True:
        body.program.standard_calls["sys.stdout.write"][node] = None
    items = list(given.positional)
    stars = [each for each in items if isinstance(each, Starred)]
    if stars and (len(items) > 1 or is_error):
        items = [Starred(flattened(body, items, node))]
    if flushes.constant is None:
        flushes = body.held(flushes, "flushes")
    if stars:
        [spread] = (each.items for each in items if isinstance(each, Starred))
        _check_printable(body, item_of(spread.type) or NEVER)
        separator, end = body.held(separator), body.held(end)
        if is_error:
            text = by_row(body, "builtins.map", node, of_parts(_STR), spread)
            pieces = [by_row(body, "str.join", node, separator, text), end]
        else:
            body.discard(
                called("py::write_joined", [separator, spread], NONE, ANY_CALL)
            )
            pieces = [end]
    else:
        pieces = [each for each in items if isinstance(each, Value)]
        if is_error or (separator.constant, end.constant) != (" ", "\n"):
            separator = body.repeatable(separator)
            pieces = [*[n for each in pieces for n in (separator, each)][1:], end]
            pieces = [each for each in pieces if each.constant != ""]
    function = "py::write"
    if is_error:
        function, pieces = "py::write_error", [concatenated(body, pieces)]
    elif end.constant == "\n" and (stars or separator.constant == " "):
        function, pieces = "py::print", [] if stars else pieces
    if pieces or function == "py::print":
        shown = [printable(body, each) for each in pieces]
        body.discard(called(function, shown, NONE, ANY_CALL))
    if flushes.constant is not False and not is_error:
        body.emit(
            "py::flush();" if flushes.constant else f"if ({flushes.text}) py::flush();"
        )
    return NONE_VALUE


def _text_option(body: Body, value: Value, default: str) -> Value:
    def text(each: Value) -> Value:
        if each.type not in (STR, NONE):
            raise PythonRaises("TypeError", "sep and end must be None or a string")
        return each if each.type == STR else literal(default)

    return by_cases(body, value, text, STR)
