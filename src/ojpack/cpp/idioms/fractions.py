"""`fractions.Fraction`, as a class that is translated with the program."""

import ast

from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import define, parsed_expression, replace
from ojpack.cpp.layout.classes import STAND_IN_MARK

# An operation with a float gives a float, but a comparison with a float is exact.
_CLASS = """
class NAME:
    def __init__(self, numerator=0, denominator=None):
        if denominator is None:
            if isinstance(numerator, str):
                top, bottom = NAME.parse(numerator)
            else:
                top, bottom = NAME.parts(numerator)
        elif isinstance(numerator, float) or isinstance(denominator, float):
            raise TypeError("both arguments should be Rational instances")
        else:
            a, b = NAME.parts(numerator)
            c, d = NAME.parts(denominator)
            top, bottom = a * d, b * c
        if not bottom:
            raise ZeroDivisionError(f"Fraction({top}, 0)")
        common = GCD(top, bottom) if bottom > 0 else -GCD(top, bottom)
        self.numerator, self.denominator = top // common, bottom // common

    def MARK(self): pass

    @staticmethod
    def reduced(top, bottom):
        made = NAME()
        made.numerator, made.denominator = top, bottom
        return made

    @staticmethod
    def sum_of(a, b, c, d):
        common = GCD(b, d)  # only its factors can cancel
        top = a * (d // common) + c * (b // common)
        cancelled = GCD(top, common)
        return NAME.reduced(top // cancelled, b // common * (d // cancelled))

    @staticmethod
    def product_of(a, b, c, d):
        if not d:
            raise ZeroDivisionError(f"Fraction({(a > 0) - (a < 0)}, 0)")
        one, other = GCD(a, d) if d > 0 else -GCD(a, d), GCD(c, b)
        return NAME.reduced(a // one * (c // other), b // other * (d // one))

    @staticmethod
    def parts(x):
        if isinstance(x, NAME):
            return x.numerator, x.denominator
        if not isinstance(x, float):
            return x + 0, 1
        scale = 1
        while x != int(x):
            x, scale = 2 * x, 2 * scale
        return int(x), scale

    @staticmethod
    def parse(text):
        top, slash, bottom = text.strip().replace("E", "e").partition("/")
        top, e, exponent = top.partition("e")
        whole, point, decimals = top[top.startswith(("+", "-")) :].partition(".")
        numbers = [each for each in (whole, decimals) if each] or [""]
        numbers += [bottom] * len(slash)
        numbers += [exponent[exponent.startswith(("+", "-")) :]] * len(e)
        is_valid = all(part.isdigit() for part in "_".join(numbers).split("_"))
        if not is_valid or (slash and (point or e)):
            raise ValueError(f"Invalid literal for Fraction: {text!r}")
        decimals = decimals.replace("_", "")
        value = int(whole + decimals) * (-1 if top[0] == "-" else 1)
        if slash:
            return value, int(bottom)
        shift = int(exponent or "0") - len(decimals)
        scale = 10 ** abs(shift)
        return (value * scale, 1) if shift > 0 else (value, scale)

    @staticmethod
    def from_float(x):
        if not isinstance(x, (int, float)):
            raise TypeError("Fraction.from_float() only takes floats")
        return NAME(x)

    def limit_denominator(self, max_denominator=1000000):
        if max_denominator < 1:
            raise ValueError("max_denominator should be at least 1")
        if self.denominator <= max_denominator:
            return self
        a, b, c, d = 0, 1, 1, 0  # the last two convergents, a / b and c / d
        top, bottom = self.numerator, self.denominator
        while b + top // bottom * d <= max_denominator:
            term = top // bottom
            a, b, c, d = c, d, a + term * c, b + term * d
            top, bottom = bottom, top % bottom
        steps = (max_denominator - b) // d
        last, between = NAME(c, d), NAME(a + steps * c, b + steps * d)
        return last if abs(last - self) <= abs(between - self) else between

    def __round__(self, ndigits=None):
        if ndigits is None:
            whole, rest = divmod(self.numerator, self.denominator)
            return whole + (2 * rest + whole % 2 > self.denominator)
        scale = NAME(10) ** ndigits
        return round(self * scale) / scale

    def sides(self, other):
        if isinstance(other, float) and other - other != 0:
            return 0, (1 if other > 0 else -1)
        c, d = NAME.parts(other)
        return self.numerator * d, c * self.denominator

    def __pow__(self, other):
        if isinstance(other, float):
            return float(self) ** other
        a, b = self.numerator ** abs(other), self.denominator ** abs(other)
        return NAME(a, b) if other >= 0 else NAME(b, a)

    def __hash__(self):
        modulus = 2305843009213693951
        if self.denominator % modulus == 0:
            return 314159 if self.numerator > 0 else -314159
        inverse = pow(self.denominator, -1, modulus)
        code = abs(self.numerator) % modulus * inverse % modulus
        return hash(code if self.numerator >= 0 else -code)

    def as_integer_ratio(self): return self.numerator, self.denominator
    def __floor__(self): return self.numerator // self.denominator
    def __ceil__(self): return -(-self.numerator // self.denominator)
    def __trunc__(self): return int(self)
    def __pos__(self): return self
    def __neg__(self): return NAME.reduced(-self.numerator, self.denominator)
    def __abs__(self): return NAME.reduced(abs(self.numerator), self.denominator)
    def __bool__(self): return self.numerator != 0
    def __float__(self): return self.numerator / self.denominator
    def __int__(self):
        whole = abs(self.numerator) // self.denominator
        return whole if self.numerator >= 0 else -whole
    def __repr__(self): return f"Fraction({self.numerator}, {self.denominator})"
    def __str__(self):
        if self.denominator == 1:
            return str(self.numerator)
        return f"{self.numerator}/{self.denominator}"
"""
_ARITHMETIC = """
    def __{name}__(self, other):
        if isinstance(other, float):
            return {floats}
        (a, b), (c, d) = NAME.parts({left}), NAME.parts({right})
        return {result}
"""
_COMPARISON = """
    def __{name}__(self, other):{guard}
        if isinstance(other, float) and other != other:
            return False
        left, right = self.sides(other)
        return left {sign} right
"""
_NO_NUMBER = """
        if not isinstance(other, (int, float, NAME)):
            return False"""
# Each operator, with its result for a / b and c / d.
_RESULTS = {
    "add": ("+", "NAME.sum_of(a, b, c, d)"),
    "sub": ("-", "NAME.sum_of(a, b, -c, d)"),
    "mul": ("*", "NAME.product_of(a, b, c, d)"),
    "truediv": ("/", "NAME.product_of(a, b, d, c)"),
    "floordiv": ("//", "a * d // (b * c)"),
    "mod": ("%", "NAME(a * d % (c * b), b * d)"),
}
_SIGNS = {"eq": "==", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}


def write_out_fractions(index: Index) -> None:
    nodes = [*index.nodes(ast.Name), *index.nodes(ast.Attribute)]
    uses = [node for node in nodes if index.qualified(node) == "fractions.Fraction"]
    if not uses:
        return
    taken = {name for _, name in index.symbols}
    name, gcd = "ExactFraction", "fraction_gcd"
    while taken & {name, gcd}:
        name, gcd = f"{name}_", f"{gcd}_"
    for use in uses:
        replace(index, use, parsed_expression(name, use))
    class_ = _source().replace("NAME", name).replace("GCD", gcd)
    codes = (f"from math import gcd as {gcd}", class_)
    define(index, codes, uses[0])


def _source() -> str:
    source = _CLASS.replace("MARK", STAND_IN_MARK)
    for name, (sign, result) in _RESULTS.items():
        source += _ARITHMETIC.format(
            name=name,
            floats=f"float(self) {sign} other",
            left="self",
            right="other",
            result=result,
        )
        source += _ARITHMETIC.format(
            name=f"r{name}",
            floats=f"other {sign} float(self)",
            left="other",
            right="self",
            result=result,
        )
    for name, sign in _SIGNS.items():
        guard = _NO_NUMBER * (name == "eq")
        source += _COMPARISON.format(name=name, sign=sign, guard=guard)
    return source
