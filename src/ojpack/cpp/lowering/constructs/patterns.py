"""`match`, with patterns of values, names, sequences, classes and `|`."""

import ast
from functools import partial

from ojpack.analysis.values.types import BOOL, Instance, Tuple
from ojpack.cpp.code.literals import literal
from ojpack.cpp.code.values import Value, boolean
from ojpack.cpp.layout.kinds import kind_of
from ojpack.cpp.lowering.constructs.expressions import short_circuit
from ojpack.cpp.lowering.operations.attributes import field
from ojpack.cpp.lowering.operations.class_tests import is_instance
from ojpack.cpp.lowering.operations.comparisons import compared, comparison
from ojpack.cpp.lowering.operations.rows import by_row
from ojpack.cpp.lowering.operations.subscripts import item_at, slice_of
from ojpack.cpp.lowering.state.body import Body
from ojpack.cpp.lowering.state.branching import by_cases
from ojpack.cpp.lowering.state.conversions import truth
from ojpack.cpp.lowering.state.variables import bind
from ojpack.cpp.refusal import Obstacle


def matches(body: Body, pattern: ast.pattern, subject: Value) -> Value:
    """Whether it matches. `subject` may be written several times."""
    match pattern:
        case ast.MatchValue(value):
            return truth(
                body, comparison(body, "eq", pattern, subject, body.value(value))
            )
        case ast.MatchSingleton(constant):
            return compared(body, ast.Is(), pattern, subject, literal(constant))
        case ast.MatchOr(options):
            result = boolean(False)
            for option in options:
                result = short_circuit(
                    body, result, False, partial(matches, body, option, subject)
                )
            return result
        case ast.MatchAs(None) | ast.MatchStar():
            return _captured(body, pattern, subject)
        case ast.MatchAs(inner) if inner:
            capture = partial(_captured, body, pattern, subject)
            return short_circuit(body, matches(body, inner, subject), True, capture)
        case ast.MatchSequence():
            return by_cases(body, subject, partial(_sequence, body, pattern), BOOL)
        case ast.MatchClass(_, []):
            return by_cases(body, subject, partial(_instance, body, pattern), BOOL)
    raise Obstacle(
        "the C++ has no pattern of a dict, or of a class with unnamed parts",
        "Name each part, as in `Point(x=x)`, or write this case with `if`.",
        pattern,
    )


def _captured(
    body: Body, pattern: ast.MatchAs | ast.MatchStar, subject: Value
) -> Value:
    if pattern.name:
        bind(body, body.copy.variable(pattern), subject)
    return boolean(True)


def _instance(body: Body, pattern: ast.MatchClass, subject: Value) -> Value:
    result = is_instance(body, subject, body.value(pattern.cls))
    if result.constant is False:
        return result
    subject = body.repeatable(subject)
    type_ = subject.type
    for name in pattern.kwd_attrs:
        if not (
            isinstance(type_, Instance)
            and name in type_.attributes
            and not body.program.is_unsure(type_, name)
        ):
            raise Obstacle(
                f"the C++ can't match `{name}`, which `__init__` may not set",
                "Test it with `if` after the pattern.",
                pattern,
            )

    def part_matches(name: str, part: ast.pattern) -> Value:
        value = field(body, subject, name, is_read=True)
        return matches(body, part, body.held(value))

    for name, part in zip(pattern.kwd_attrs, pattern.kwd_patterns):
        result = short_circuit(body, result, True, partial(part_matches, name, part))
    return result


def _sequence(body: Body, pattern: ast.MatchSequence, subject: Value) -> Value:
    if kind_of(subject.type) not in ("list", "tuple", "deque", "range", "array"):
        if body.program.classes.is_named_tuple(subject.type):
            raise Obstacle("the C++ can't match a named tuple", "Match `tuple(value)`.")
        return boolean(False)
    items = pattern.patterns
    star = next(
        (i for i, each in enumerate(items) if isinstance(each, ast.MatchStar)), None
    )
    wanted = len(items) - (star is not None)
    if isinstance(subject.type, Tuple):
        size = len(subject.type.parts)
        result = boolean(size == wanted if star is None else size >= wanted)
    else:
        length = by_row(body, "builtins.len", pattern, subject)
        order = "eq" if star is None else "ge"
        result = comparison(body, order, pattern, length, literal(wanted))

    def item_matches(position: int) -> Value:
        if position == star:
            stop = literal(position + 1 - len(items) or None)
            part = slice_of(
                body, pattern, None, subject, literal(position), stop, literal(None)
            )
            value = by_row(body, "builtins.list", pattern, part)
        else:
            index = (
                position if star is None or position < star else position - len(items)
            )
            value = item_at(body, pattern, None, subject, literal(index))
        return matches(body, items[position], body.repeatable(value))

    for position in range(len(items)):
        result = short_circuit(body, result, True, partial(item_matches, position))
    return result
