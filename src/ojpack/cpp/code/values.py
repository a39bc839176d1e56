"""A C++ expression, with its Python type and what evaluating it does."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, Flag, IntEnum, auto
from functools import reduce
from operator import or_

from ojpack.analysis.values.types import BOOL, Type


class Binding(IntEnum):
    """C++'s precedence, the tightest first."""

    POSTFIX = auto()
    UNARY = auto()
    PRODUCT = auto()
    SUM = auto()
    SHIFT = auto()
    COMPARISON = auto()
    BIT_AND = auto()
    BIT_XOR = auto()
    BIT_OR = auto()
    AND = auto()
    OR = auto()
    CONDITIONAL = auto()


OPERATORS = {
    **dict.fromkeys(["*", "/", "%"], Binding.PRODUCT),
    **dict.fromkeys(["+", "-"], Binding.SUM),
    **dict.fromkeys(["<<", ">>"], Binding.SHIFT),
    **dict.fromkeys(["<", "<=", ">", ">=", "==", "!="], Binding.COMPARISON),
    "&": Binding.BIT_AND,
    "^": Binding.BIT_XOR,
    "|": Binding.BIT_OR,
    "&&": Binding.AND,
    "||": Binding.OR,
}


class Effect(Flag):
    NONE = 0
    # Reads a local variable, which only `:=` can change in mid-expression.
    READS_LOCAL = auto()
    REBINDS_LOCAL = auto()
    # Reads what a call may change: a container, an attribute or a shared variable.
    READS = auto()
    WRITES = auto()
    RAISES = auto()


PURE_CALL = Effect.READS | Effect.RAISES
ANY_CALL = PURE_CALL | Effect.WRITES


class Form(Enum):
    """How the expression's C++ type differs from the one that stores its type."""

    STORED = auto()
    # An int as `long long`: a literal, a named constant or a length.
    SMALL = auto()
    # An int in 128 bits, on its way to a `%`.
    WIDE = auto()
    # An iterator of a concrete C++ type, which costs no allocation.
    LAZY = auto()
    # No text yet, but `parts`: a tuple's items, a bound method's receiver, or what a
    # function holds. A class or a module has no parts, since its type says all.
    PARTS = auto()


@dataclass(frozen=True)
class Value:
    text: str
    type: Type
    binding: Binding = Binding.POSTFIX
    effects: Effect = Effect.NONE
    form: Form = Form.STORED
    # The value of a literal or a named constant.
    constant: int | float | str | bytes | None = None
    # Of the form PARTS, or the items of a list that is written out.
    parts: tuple["Value", ...] = ()
    # Whether the text is a variable or a literal, and so may be written twice.
    is_atom: bool = False
    # Whether nothing else holds the container, so that a copy can take its place.
    is_fresh: bool = False
    # The optional value that this one unwraps.
    optional: "Value | None" = None

    def tight(self) -> str:
        """The text, ready for `.` or `[` after it."""
        return self.text if self.binding == Binding.POSTFIX else f"({self.text})"

    def with_effects(self, effects: Effect) -> "Value":
        return replace(self, effects=self.effects | effects)


def effects_of(values: Iterable[Value]) -> Effect:
    return reduce(or_, (value.effects for value in values), Effect.NONE)


def of_parts(type_: Type, *parts: Value) -> Value:
    is_atom = all(part.is_atom for part in parts)
    effects, form = effects_of(parts), Form.PARTS
    return Value("", type_, effects=effects, form=form, parts=parts, is_atom=is_atom)


def called(
    function: str,
    arguments: Iterable[Value],
    type_: Type,
    effects: Effect = Effect.NONE,
) -> Value:
    arguments = list(arguments)
    text = f"{function}({', '.join(each.text for each in arguments)})"
    return Value(text, type_, effects=effects | effects_of(arguments))


def prefixed(operator: str, operand: Value, type_: Type) -> Value:
    return Value(operator + operand.tight(), type_, Binding.UNARY, operand.effects)


def infix(left: Value, operator: str, right: Value, type_: Type) -> Value:
    binding = OPERATORS[operator]
    text = (
        f"{_operand(left, binding, True)} {operator} {_operand(right, binding, False)}"
    )
    return Value(text, type_, binding, left.effects | right.effects)


def conditional(test: Value, then: Value, otherwise: Value, type_: Type) -> Value:
    first, second = (
        each.tight() if each.binding == Binding.CONDITIONAL else each.text
        for each in (test, then)
    )
    effects = effects_of([test, then, otherwise])
    text = f"{first} ? {second} : {otherwise.text}"
    return Value(text, type_, Binding.CONDITIONAL, effects)


def boolean(truth: bool) -> Value:
    return Value(str(truth).lower(), BOOL, constant=truth, is_atom=True)


def negated(test: Value) -> Value:
    if isinstance(test.constant, bool):
        return boolean(not test.constant)
    if test.binding == Binding.COMPARISON and test.text.endswith(" != 0"):
        return replace(test, text=test.text.removesuffix("!= 0") + "== 0")
    if test.binding == Binding.UNARY and test.text.startswith("!"):
        return replace(test, text=test.text[1:], binding=Binding.POSTFIX)
    return prefixed("!", test, BOOL)


def _operand(value: Value, outer: Binding, is_left: bool) -> str:
    """With the brackets that C++ needs, and those that `-Wparentheses` asks for."""
    inner = value.binding
    if inner == outer:
        is_bare = is_left and outer not in (Binding.COMPARISON, Binding.SHIFT)
    elif outer >= Binding.AND:
        is_bare = inner <= Binding.COMPARISON
    elif outer in (Binding.SUM, Binding.COMPARISON):
        is_bare = inner <= Binding.SUM and not value.text.startswith("!")
    else:
        is_bare = inner <= Binding.UNARY and not value.text.startswith("!")
    return value.text if is_bare else value.tight()
