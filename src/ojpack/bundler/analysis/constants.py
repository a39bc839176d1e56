"""What constant an expression is, through variables that are bound once."""

import ast
import math
import operator
from collections.abc import Callable
from typing import Any

from ojpack.bundler.analysis.index import Index, Symbol

Number = int | float
LARGEST_BITS = 128
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitOr: operator.or_,
    ast.BitAnd: operator.and_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
    ast.Invert: operator.invert,
}


class Constants:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._known: dict[Symbol, Number | None] = {}

    def number(self, node: ast.AST) -> Number | None:
        """Its value, if that is the same finite number on every judge."""
        index = self._index
        match node:
            case ast.Constant(value) if type(value) in (int, float):
                return _apply(operator.pos, value)
            case ast.Name():
                number = self._held_by(index.symbol(node))
                return number if number is None or node in index.bound_reads else None
            case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
                return _apply(_OPERATORS[type(op)], self.number(operand))
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                operands = self.number(left), self.number(right)
                return _apply(_OPERATORS[type(op)], *operands)
            case ast.Call(function, [number], []) if index.is_builtin(function, "int"):
                return _apply(int, self.number(number))
            case ast.Call(function, [a, b], []) if index.is_builtin(function, "pow"):
                return _apply(operator.pow, self.number(a), self.number(b))
        return None

    def _held_by(self, symbol: Symbol) -> Number | None:
        if symbol not in self._known:
            self._known[symbol] = None
            binding = self._index.only_binding(symbol)
            if binding and (value := self._index.assigned(binding.node)):
                self._known[symbol] = self.number(value)
        return self._known[symbol]


def _apply(function: Callable[..., Any], *operands: Any) -> Number | None:
    if None in operands:
        return None
    # The power of a float may round differently on the judge.
    if function in (operator.pow, operator.lshift) and not (
        all(type(x) is int for x in operands) and 0 <= operands[1] <= LARGEST_BITS
    ):
        return None
    try:
        result: Number = function(*operands)
    except (ArithmeticError, TypeError, ValueError):
        return None
    if isinstance(result, int):
        return result if result.bit_length() <= LARGEST_BITS else None
    return result if math.isfinite(result) else None
